/** The part of a JSON Schema that options use. */
export interface ValueSchema {
  readonly type?: string;
  readonly enum?: readonly string[];
  /** Text of this form is accepted beside the choices. */
  readonly pattern?: string;
  readonly items?: ValueSchema;
  readonly minimum?: number;
  readonly maximum?: number;
  readonly exclusiveMinimum?: number;
  readonly exclusiveMaximum?: number;
  readonly default?: unknown;
}
