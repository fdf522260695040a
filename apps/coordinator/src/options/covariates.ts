import type { CovariateSettings } from "@certeq/library/inputs/covariates";
import { inGroup } from "../cli/command.ts";

/** These mean the same in every command that has them. */
export const covariateOptions = inGroup<CovariateSettings>("Covariates:", {
  covariates: {
    value: "terms",
    help: "let parameters depend on these, as in age,i.educ,female*treated",
    parser: "names",
  },
  covariatesFor: { value: "parameters", help: "only these parameters (default: all)", parser: "names" },
  base: { value: "column=category", help: "base category (default: the commonest)", parser: "labels" },
});
