// Commands' options as plain data. The build works them out from the commands, so that parsing a command line and
// printing help load no engine.
import type { Command, Option } from "./command.ts";
import type { ValueSchema } from "./value-schema.ts";

export interface OptionUsage extends Omit<Option, "schema"> {
  readonly setting: string;
  readonly flag: string;
  readonly schema: ValueSchema;
  readonly hidden: boolean;
}

export interface Usage extends Omit<Command, "run" | "options" | "ignores"> {
  readonly options: readonly OptionUsage[];
}
