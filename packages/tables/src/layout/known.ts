import { findColumn, nameKey, type Table } from "../table.ts";
import { FIELDS, type Layout } from "./schema.ts";

interface KnownLayout {
  readonly name: string;
  /** A table with all these columns is in this layout. */
  readonly signs: readonly string[];
  /** Whether its other columns leave that so. */
  readonly fits?: (keys: readonly string[]) => boolean;
  readonly layout: (keys: readonly string[]) => Layout;
}

const OWN_SLOT = /^(prob|prize)([1-9]\d*)([lr]?)$/;
const GAIN_CHANCE = /^((prob|probability|chance)(gain|win)?|p(gain|win)|(gain|win)(prob|probability|chance))$/;
const RCSTAN_SLOT = /^opt([12])(prob|out)([1-9]\d*)$/;

function rcstanSlots(keys: readonly string[]): Record<string, string> {
  const slots = keys.map((key) => RCSTAN_SLOT.exec(key)).filter((match) => match !== null);
  return Object.fromEntries(
    slots.map(([key, option, part, slot]) => [`${part === "out" ? "prize" : part}${slot}${"LR"[+option - 1]}`, key]),
  );
}

const KNOWN: readonly KnownLayout[] = [
  {
    name: "rcstan",
    signs: ["opt1_prob1", "opt1_out1", "opt2_prob1", "opt2_out1"],
    layout: (keys) => ({ columns: { sid: "ID", choice: "choice", ...rcstanSlots(keys) }, left: 0, right: 1 }),
  },
  {
    name: "hBayesDM",
    signs: ["gain", "loss", "cert"],
    // Any other chance in the table may change what the gamble is.
    fits: (keys) => {
      const chances = keys.filter((key) => /prob(?!e|lem)|chance|ambig|^p(gain|win|loss)?$/.test(key));
      return chances.length === 0 || (chances.length === 1 && GAIN_CHANCE.test(chances[0]));
    },
    layout: (keys) => ({
      columns: {
        ...{ sid: "subjID", choice: "gamble" },
        ...{ prob1L: keys.find((key) => GAIN_CHANCE.test(key)) ?? 0.5, prize1L: "gain" },
        // hBayesDM takes the size of the loss, so its files have either sign.
        ...{ prob2L: "rest", prize2L: { negative: "loss" }, prob1R: 1, prize1R: "cert" },
      },
      left: 1,
      right: 0,
    }),
  },
  {
    name: "Harrison and Ng",
    signs: ["amountLOSS", "probLOSS"],
    layout: () => ({
      columns: { sid: "ID", period: "purchaseNUM", bought: "purchase", loss: "amountLOSS", lossProb: "probLOSS" },
    }),
  },
];

/** The table's columns that are named as our slots, by our spelling. */
export function ownSlots(table: Table): Map<string, string> {
  const slots = new Map<string, string>();
  for (const { name } of table.columns) {
    const match = OWN_SLOT.exec(nameKey(name));
    if (match) slots.set(match[1] + match[2] + match[3].toUpperCase(), name);
  }
  return slots;
}

function knownLayout(table: Table): { name: string; layout: Layout } {
  const keys = table.columns.map(({ name }) => nameKey(name));
  const isOurs = ["prob1l", "lossprob"].some((key) => keys.includes(key));
  const known = isOurs
    ? undefined
    : KNOWN.find(({ signs, fits }) => signs.every((sign) => keys.includes(nameKey(sign))) && (fits?.(keys) ?? true));
  return known ? { name: known.name, layout: known.layout(keys) } : { name: table.origin ?? "certeq", layout: {} };
}

/** z-Tree numbers its subjects from 1 in each session. */
function zTreeId(table: Table): Layout["columns"] {
  if (table.origin !== "z-Tree" || findColumn(table, "sid") || !findColumn(table, "Subject")) return undefined;
  return { sid: new Set(findColumn(table, "session")?.cells).size > 1 ? ["session", "Subject"] : "Subject" };
}

/** A layout that maps no columns, or only the id, leaves the others to the known layouts. */
export function completedLayout(table: Table, given: Layout): { name: string; layout: Layout } {
  const { name, layout } = knownLayout(table);
  const known = Object.keys(given.columns ?? {}).every((field) => field === "sid") ? layout : {};
  // An id from a file's name, or from a column's, stands in for a known layout's own.
  const { sid, ...others } = known.columns ?? {};
  const hasOwnId = sid !== undefined && (findColumn(table, String(sid)) || !findColumn(table, "sid"));
  const columns = { ...others, ...(hasOwnId && { sid }), ...zTreeId(table), ...given.columns };
  return { name, layout: { ...known, ...given, columns } };
}

const KNOWN_KEYS = new Set([...FIELDS, ...KNOWN.flatMap(({ signs }) => signs)].map(nameKey));

export function isKnownName(name: string): boolean {
  const key = nameKey(name);
  return KNOWN_KEYS.has(key) || OWN_SLOT.test(key);
}
