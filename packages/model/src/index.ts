export { InputError, parseInput } from "@certeq/task";
export * from "./choices.ts";
export type { Draws } from "./draws.ts";
export * from "./lottery.ts";
