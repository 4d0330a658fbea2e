import { storableText } from "@hookwell/core";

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

/** Returns the most specific code of an error and its causes. Drizzle and fetch both put the code on the cause. */
export function errorCode(error: unknown): string | undefined {
  const codes = causeChain(error)
    .map((link) => Object(link).code)
    .filter((value) => typeof value === "string" && /^[A-Z0-9_]{2,48}$/.test(value));
  return codes.find((code) => !VAGUE_CODES.includes(code)) ?? codes[0];
}

export function traceError(error: unknown): ErrorTrace {
  if (!(error instanceof Error)) return { class: typeof error, frames: [] };
  const code = errorCode(error);
  // The stack begins with the message, whose own lines may look like frames.
  const stack = String(error.stack ?? "");
  const message = String(error.message);
  const frames = (stack.includes(message) ? stack.slice(stack.indexOf(message) + message.length) : stack)
    .split("\n")
    .filter((line) => /^ {4}at .*(?::\d+:\d+\)?|<anonymous>\)?)$/.test(line))
    .map((line) => line.trim());
  return { class: error.constructor.name, code, frames: frames.slice(0, 20) };
}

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
