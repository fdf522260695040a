import type * as engine from "@certeq/model/internal";
import { formulaFileSchema } from "@certeq/model/internal";
import { readYaml } from "@certeq/tables";
import { InputError } from "@certeq/task";

const PARTS = ["utility", "weighting"] as const;
type Part = (typeof PARTS)[number];

export const FORMULA_FILE = /\.ya?ml$/i;

/** A function of the user's own may be given as the path of its YAML file. */
export type ModelSettings = Omit<engine.ModelSettings, Part> & {
  readonly [Own in Part]?: engine.Model[Own] | `${string}.${"yaml" | "yml"}`;
};

/** The same settings, with the formula in place of each such path. */
export async function withFormulas<Settings extends ModelSettings>(
  settings: Settings,
): Promise<Omit<Settings, Part> & Pick<engine.ModelSettings, Part>> {
  const formulas: Partial<Record<Part, unknown>> = {};
  for (const part of PARTS) {
    const file = settings[part];
    if (typeof file !== "string" || !FORMULA_FILE.test(file)) continue;
    const formula = await readYaml(file, formulaFileSchema);
    const found = "weight" in formula ? "weighting" : "utility";
    if (found !== part)
      throw new InputError(`${file} holds a ${found} function. Give it as \`${found}\`, not as \`${part}\`.`);
    formulas[part] = formula;
  }
  return { ...settings, ...(formulas as Pick<engine.ModelSettings, Part>) };
}
