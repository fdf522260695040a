import type { ZodType } from "zod";

/** A fault that the user can mend. The message says where it is and what to do; executors keep its type. */
export class InputError extends Error {
  override readonly name = "InputError";
}

/** Checks a user's value, and names `what` and the place of each fault if it fails. */
export function parseInput<Value>(schema: ZodType<Value>, value: unknown, what: string): Value {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${what}, ${path.join(".")}: ${message}` : `${what}: ${message}`,
  );
  throw new InputError(faults.join("\n"));
}

/**
 * Checks an engine's settings. Like every message about a setting, a fault names it in backticks, which the command
 * rewrites as its flag.
 */
export function parseSettings<Value>(schema: ZodType<Value>, settings: unknown): Value {
  const result = schema.safeParse(settings);
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path: [name, ...inner], message }) =>
    name === undefined ? message : `${[`\`${String(name)}\``, ...inner].join(", ")}: ${message}`,
  );
  throw new InputError(faults.join("\n"));
}

/** Does the work, and puts `place` before the message of any fault in the input. */
export async function locate<Value>(place: string, work: () => Value | Promise<Value>): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error;
  }
}
