import {
  codeSpec,
  type Model,
  packBattery,
  parametersOf,
  placeTables,
  type Question,
  scoringCode,
} from "@certeq/model/internal";
import { ColumnKernel, type Columns, triangleSize } from "@certeq/numeric/internal";

/** Gives a battery's Fisher information on the working scale: one column for each entry of its lower triangle. */
export function informationOf(model: Model, battery: readonly Question[]): (draws: Columns) => Float64Array[] {
  const size = parametersOf(model).length;
  const packed = packBattery(model, battery);
  const spec = codeSpec(model, packed);
  const information = new ColumnKernel(
    ["information", spec],
    size,
    triangleSize(size),
    ({ kernel, input, addresses }) =>
      scoringCode(kernel, spec, { table: addresses[0], scratch: addresses[1], theta: input }).slice(1 + size),
  );
  const [table] = placeTables(information.machine, packed);
  const scratch = information.machine.vectors(packed.scratchVectors);
  return (draws) => information.over(draws, table, scratch);
}
