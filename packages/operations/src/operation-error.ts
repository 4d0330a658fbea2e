import { isSetupError } from "@hookwell/core";
import { explainDatabaseError, sqlState } from "@hookwell/db";
import type { z } from "zod";
import { rowId } from "./schemas/common.ts";

const STATUSES = {
  invalid_request: 400,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  body_too_large: 413,
  unavailable: 503,
} as const;

/** A refusal that the operator can act on. Its message is one or two sentences for them. */
export class OperationError extends Error {
  override name = "OperationError";
  readonly code: keyof typeof STATUSES;
  /** Not `status`, which Express and Fastify would send to the app's visitor if `sync` rejects in a route. */
  readonly httpStatus: (typeof STATUSES)[keyof typeof STATUSES];

  constructor(code: keyof typeof STATUSES, detail: string) {
    super(detail);
    this.code = code;
    this.httpStatus = STATUSES[code];
  }
}

/** What the operator is told of any other error, whose message could quote a payload. */
export const UNEXPECTED_ERROR = "Admin failed with an unexpected error. Its log has the details.";

export function parseInput<Shape extends z.ZodType>(shape: Shape, input: unknown): z.output<Shape> {
  const result = shape.safeParse(input);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const field = issue?.path.join(".");
  throw new OperationError("invalid_request", `${field ? `${field}: ` : ""}${issue?.message}.`);
}

/** Text that is not a valid id gets the same error as an id that does not exist. */
export function parseId<Id extends string>(text: string, notFound: (id: string) => OperationError): Id {
  if (!rowId.safeParse(text).success) throw notFound(text.slice(0, 100));
  return text as Id;
}

/** Converts a failure to an OperationError. Returns undefined if the cause is a bug in Hookwell. */
export function asOperationError(error: unknown): OperationError | undefined {
  if (error instanceof OperationError) return error;
  const explained = explainDatabaseError(error);
  if (isSetupError(explained)) return new OperationError("unavailable", explained.message);
  const state = sqlState(error);
  if (state === "42P01") return new OperationError("unavailable", "The tables are missing. Run `hookwell migrate`.");
  if (state === "25006") return new OperationError("unavailable", "Postgres is read-only. Run `hookwell doctor`.");
  // The classes for a lost connection, exhausted resources and a shutdown; or a socket's or the driver's own code.
  const isUnreachable = state
    ? /^(08|53|57)/.test(state)
    : /^(E(?!RR_)|CONNECT|QUE|CANCEL)/.test(Object(error).code ?? "");
  return isUnreachable
    ? new OperationError("unavailable", "Postgres did not answer. Run `hookwell doctor`.")
    : undefined;
}
