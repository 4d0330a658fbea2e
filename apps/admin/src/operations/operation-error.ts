import type { z } from "zod";

const STATUSES = { invalid_request: 400, not_found: 404, conflict: 409, unavailable: 503 } as const;

/** A refusal that the operator can act on. Its message is one or two sentences for them. */
export class OperationError extends Error {
  override name = "OperationError";
  readonly code: keyof typeof STATUSES;
  readonly status: (typeof STATUSES)[keyof typeof STATUSES];

  constructor(code: keyof typeof STATUSES, detail: string) {
    super(detail);
    this.code = code;
    this.status = STATUSES[code];
  }
}

export function invalidInput({ issues: [issue] }: z.ZodError): OperationError {
  const field = issue?.path.join(".");
  return new OperationError("invalid_request", `${field ? `${field}: ` : ""}${issue?.message}.`);
}

export function parseInput<Shape extends z.ZodType>(shape: Shape, input: unknown): z.output<Shape> {
  const result = shape.safeParse(input);
  if (!result.success) throw invalidInput(result.error);
  return result.data;
}
