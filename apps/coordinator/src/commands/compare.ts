import type { Declaration } from "../cli/command.ts";

export const compare: Declaration = {
  name: "compare",
  summary: "rank fits of the same choices by leave-one-out prediction",
  examples: ["certeq compare fit-rdu fit-eu --out comparison"],
  ignores: ["seed"],
  declare: (command) => command.argument("<fits...>", "folders written by certeq fit"),
  load: () => import("../actions/compare.ts"),
};
