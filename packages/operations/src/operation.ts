import type { Role } from "@hookwell/core";
import type { z } from "zod";
import type { Changes } from "./changes/changes.ts";
import type { Parts } from "./parts.ts";

export interface Context extends Parts {
  /** The name that the audit gives to the caller. */
  actor: string;
  changes: Changes;
  /** Aborted if the caller goes away. Only the API has one. */
  signal?: AbortSignal;
}

/** Describes a body that is not JSON. */
export interface Media {
  mediaType: string;
  schema: z.ZodType;
}

/** The result of an operation whose output is not JSON. */
export interface Download {
  body: Buffer<ArrayBuffer> | ReadableStream;
  headers: Record<string, string>;
}

export type Upload = AsyncIterable<Uint8Array>;

export type Output = z.ZodType | (Media & { description: string });

export interface Description<Result> {
  /** The lowest role that may call it. A result that can hold a body, header or error message needs `hide` for a viewer. */
  role: Role;
  /** Below `/api/v1`. A GET takes its input from the path or the query, and a POST from a JSON body. */
  route?: `${"GET" | "POST"} /${string}`;
  /** For the OpenAPI document. */
  summary: string;
  /** The limit of a JSON body. 1 by default. */
  maxMebibytes?: number;
  /** For a POST whose body is a stream. Its input is then in the query. */
  upload?: Media & { check(contentType: string): void };
  /** Removes the bodies, headers and error messages from a result that goes to a viewer. */
  hide?(result: Result): Result;
  /** For a result with a payload: what the input's `id` names. The audit records that an operator has read it. */
  reads?: "event" | "rejection";
  /** In place of `reads`, where only the result tells whose payload it holds. Returns the id of each such event. */
  eventRead?(result: Result): string | string[] | undefined;
}

export interface Operation<Input = never, Result = unknown> extends Description<Result> {
  input: z.ZodObject;
  output: Output;
  /** Checks the input, so text may be passed as it was typed. It does not check the role. */
  call(context: Context, input: Input, upload?: Upload): Promise<Result>;
}

export function readRoute({ route }: Operation) {
  const [method, path] = `${route}`.split(" ") as ["GET" | "POST", string];
  return { method, path };
}
