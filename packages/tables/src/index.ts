export { describeLeftOut, type LeftOut } from "./answers.ts";
export { type ChoiceData, hashChoices, readChoices } from "./choices.ts";
export { pickCovariates } from "./covariates.ts";
export {
  type DecisionData,
  type InsuranceData,
  type InsuranceRow,
  type OfferRow,
  readDecisions,
  readOffers,
} from "./decisions.ts";
export { drawsToArrow, readDraws } from "./draws.ts";
export { type ExportedTable, type ExportFormat, exportTables } from "./export.ts";
export { type FittedData, fitFiles, readFit, readFittedData, type StoredFit } from "./fit-folder.ts";
export type { TableOptions } from "./layout/open.ts";
export type { Layout } from "./layout/schema.ts";
export { readBattery } from "./pairs.ts";
export { type ParameterRow, readParameters } from "./parameters.ts";
export { readYaml } from "./read/yaml.ts";
export { type AnyTable, countDominated, type Dominance, readAnyTable } from "./survey.ts";
export { batteryCsv, choicesCsv, toCsv, toCsvParts } from "./write/csv.ts";
export { claimOutput, type FileContent, type OutputFolder, type OutputOptions } from "./write/output-folder.ts";
