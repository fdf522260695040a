import { InputError } from "@certeq/task";
import * as z from "zod";

/** An error as data, so that its type, message and stack cross threads and machines. */
export const failureSchema = z.object({ name: z.string(), message: z.string(), stack: z.string().optional() });
export type Failure = z.infer<typeof failureSchema>;

export function toFailure(error: unknown): Failure {
  if (error instanceof Error) return { name: error.name, message: error.message, stack: error.stack };
  return { name: "Error", message: String(error) };
}

export function fromFailure({ name, message, stack }: Failure): Error {
  const error = name === "InputError" ? new InputError(message) : new Error(message);
  return Object.assign(error, { name }, stack === undefined ? {} : { stack });
}
