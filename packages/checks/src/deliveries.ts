// Checks that each source still gets authentic deliveries. A vendor that has disabled an endpoint sends nothing, so
// silence is the only sign. Some sources are rarely used, so without a configured limit, a silence is compared with the
// source's history.

import { consoleLink, duration, type Finding, problem, warning } from "@hookwell/core";
import type { SourceSilence } from "./read-sources.ts";

const HOUR_SECONDS = 3600;
const DAY_SECONDS = 24 * HOUR_SECONDS;

/** A shorter silence is never reported, unless a limit is configured. */
export const SHORTEST_QUIET_SECONDS = HOUR_SECONDS;

const CHECK_THE_VENDOR = "Check in the vendor's dashboard that the endpoint is enabled and its deliveries succeed.";

/** Only after a whole week are a source's quiet nights and weekends known. */
function isUnusuallyQuiet({ silentSeconds, longestGapSeconds, historySeconds }: SourceSilence): boolean {
  const atLeast = historySeconds >= 7 * DAY_SECONDS ? SHORTEST_QUIET_SECONDS : DAY_SECONDS;
  return silentSeconds > Math.max(atLeast, 2 * longestGapSeconds);
}

export function checkSilence(silence: SourceSilence, limitMs: number | undefined): Finding[] {
  const { source, silentSeconds, hadDelivery } = silence;
  const detail = `${source} has had no authentic delivery for ${duration(silentSeconds)}.`;
  const place = { about: source, link: consoleLink("events", { source }) };
  if (limitMs !== undefined) {
    const isSilent = silentSeconds * 1000 > limitMs;
    return isSilent ? [problem("sources", detail, CHECK_THE_VENDOR, { code: "source_silent", ...place })] : [];
  }
  if (!hadDelivery || !isUnusuallyQuiet(silence)) return [];
  return [warning("sources", detail, CHECK_THE_VENDOR, { code: "source_quiet", ...place })];
}
