// Installs the workspace if need be, and runs these tasks of turbo.json. Those whose inputs are unchanged come from its cache.
import "./setup.mjs";
import { turbo } from "./pnpm.mjs";

turbo(...process.argv.slice(2));
