import { parse } from "dotenv";
import { readDotEnv } from "./environment.ts";

/** Compose's `format: raw` passes each line of `.env` on unparsed. This applies the usual `.env` rules to them. */
function parseRawVariables(): void {
  // Removed first, so that a child process does not strip a second pair of quotes.
  delete process.env.HOOKWELL_RAW_ENV;
  for (const [name, raw] of Object.entries(process.env)) process.env[name] = parse(`VALUE=${raw}`).VALUE ?? raw;
}

/** Reads `.env` in the working directory, if there is one. Variables that are already set win. */
export function loadDotEnv(): void {
  if (process.env.HOOKWELL_RAW_ENV === "true") parseRawVariables();
  const text = readDotEnv();
  // In a shell, a # inside a value is part of the value, so the user probably did not mean a comment.
  for (const [, name] of text.matchAll(/^\s*(?:export +)?(\w+) *= *[^\s"'`#]+#/gm)) {
    console.error(`In .env, the value of ${name} ends at its #, which starts a comment. Put the value in quotes.`);
  }
  for (const [name, value] of Object.entries(parse(text))) process.env[name] ??= value;
}
