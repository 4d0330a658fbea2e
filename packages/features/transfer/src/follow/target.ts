import { OperationError, type Period, parseInput, readPeriod } from "@hookwell/operations";
import { parseHttpUrl } from "@hookwell/service";
import { followQuery } from "./schemas.ts";

export interface FollowTarget {
  /** It holds no credentials, so it may be printed. */
  url: string;
  /** As they were typed. */
  filters: Partial<Record<string, string>>;
  /** `since` and `until` as times, so that an age does not move from one request to the next. */
  period: Period;
  /** Events are new from this moment, also if the other admin answers only later. */
  startedAtMs: number;
}

/** Checks what was typed. A `problem` never quotes the URL, which may hold a password. */
export function readFollowTarget(address: string, given: Record<string, unknown>): FollowTarget | { problem: string } {
  const url = parseHttpUrl(address.trim());
  if (!url || url.search || url.hash) {
    return {
      problem:
        "--follow takes the console's address, such as https://hookwell.staging.example, with no user, password, ? or #. " +
        "The token goes in HOOKWELL_FOLLOW_TOKEN.",
    };
  }
  const names = Object.keys(given).sort();
  const filters = Object.fromEntries(names.map((name) => [name, String(given[name])]));
  try {
    const period = readPeriod(parseInput(followQuery, filters));
    return { url: url.origin + url.pathname.replace(/(\/api\/v1)?\/*$/, ""), filters, period, startedAtMs: Date.now() };
  } catch (error) {
    if (error instanceof OperationError) return { problem: error.message };
    throw error;
  }
}
