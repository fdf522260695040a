import { offerPair, type Pair } from "@certeq/model/internal";
import { type OfferRow, readOffers, type TableOptions } from "@certeq/tables/internal";
import { InputError } from "@certeq/task";

/** Each insurance offer, with its lotteries. A layout or a sheet names parts of the command's main table, not this. */
export async function loadOffers(file: string, { decimal }: TableOptions): Promise<{ offer: OfferRow; pair: Pair }[]> {
  return (await readOffers(file, { decimal })).map((offer) => {
    try {
      return { offer, pair: offerPair(offer) };
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${file}, row ${offer.line}: ${error.message}.`) : error;
    }
  });
}
