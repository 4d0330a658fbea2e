import { types } from "node:util";
import { storableText, tryRead } from "@hookwell/core";
import { framesOf } from "./stack-frames.ts";

/** The parts of an error that are safe in a log, span or job. The message is left out: it may quote a payload. */
export interface ErrorTrace {
  class: string;
  code?: string;
  frames: string[];
}

function causeChain(error: unknown): unknown[] {
  const chain = [error];
  for (let last = error; last instanceof Error && last.cause !== undefined && chain.length < 4; last = last.cause) {
    chain.push(last.cause);
  }
  return chain;
}

/** postgres.js reports these whatever ended the connection, and keeps the reason as the cause. */
const VAGUE_CODES = ["CONNECTION_CLOSED", "CONNECTION_DESTROYED"];

/** A SQLSTATE, or a constant's name. A longer number may be an account's or a one-time code from a payload. */
const CODE = /^(?:[A-Z\d]{5}|(?!.*\d{5})[A-Z][A-Z\d_]{1,47})$/;

/** Returns the most specific code of an error and its causes. Drizzle and fetch both put the code on the cause. */
export function errorCode(error: unknown): string | undefined {
  const codes = causeChain(error)
    .map((link) => Object(link).code)
    .filter((value) => typeof value === "string" && CODE.test(value));
  return codes.find((code) => !VAGUE_CODES.includes(code)) ?? codes[0];
}

/** An error from another realm, such as a `vm` context, is no instance of our `Error`. */
export const isError = (value: unknown): value is Error => value instanceof Error || types.isNativeError(value);

export function traceError(error: unknown): ErrorTrace {
  if (!isError(error)) return { class: typeof error, frames: [] };
  // The error's own `constructor` may have been copied from a payload, and its `stack` may be a getter that throws.
  const name = tryRead(() =>
    String(error instanceof DOMException ? error.name : Object.getPrototypeOf(error).constructor.name),
  );
  return { class: name ?? "Error", code: errorCode(error), frames: tryRead(() => framesOf(error)) ?? [] };
}

/** For logging what was caught. The log traces an error, but would print any other thrown value in full. */
export const loggable = (thrown: unknown): Error | string => (isError(thrown) ? thrown : typeof thrown);

function describe(error: unknown): string {
  if (error instanceof Error) return error.name === "Error" ? String(error.message) : `${error.name}: ${error.message}`;
  return typeof error === "string" ? error : String(JSON.stringify(error));
}

/** Returns an error's message with its causes. It may quote a payload, so never log it. */
export function errorMessage(error: unknown): string {
  try {
    return causeChain(error)
      .map((link) => storableText(describe(link), 2000))
      .join("\nCaused by: ");
  } catch {
    return "The handler threw a value that cannot be written as text.";
  }
}
