#!/usr/bin/env node
import { VERSION } from "@certeq/task/version";
import { Command } from "commander";
import { register } from "./cli/command.ts";
import { EXIT } from "./cli/exit-status.ts";
import { withinAddressSpace } from "./cli/relaunch.ts";
import { commands } from "./commands/index.ts";

const program = new Command("certeq")
  .description("Design experiments on choice under risk, estimate preferences, and judge welfare.")
  .version(VERSION)
  .showHelpAfterError("Add --help for the options and an example.")
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? EXIT.done : EXIT.badInput))
  .addHelpText("after", "\nExit status: 0 done, 1 failed, 2 bad input, 3 finished but not converged.");

for (const declaration of commands) register(program, declaration);
withinAddressSpace(() => program.parseAsync());
