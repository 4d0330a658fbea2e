import { storableText } from "@hookwell/core";

/** All of an error that may go to a log, span or job. Its message may quote a payload, and so is not here. */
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

export function traceError(error: unknown): ErrorTrace {
  if (!(error instanceof Error)) return { class: typeof error, frames: [] };
  // Drizzle and fetch both keep the code on the cause.
  const code = causeChain(error)
    .map((link) => Object(link).code)
    .find((value) => typeof value === "string" && /^[A-Z0-9_]{2,48}$/.test(value));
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

/** An error's message with its causes, for `runs.error` alone. */
export function errorMessage(error: unknown): string {
  try {
    return causeChain(error)
      .map((link) => storableText(describe(link), 2000))
      .join("\nCaused by: ");
  } catch {
    return "The handler threw a value that cannot be written as text.";
  }
}
