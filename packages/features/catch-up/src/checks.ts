// Catch-up recovers lost deliveries, so this checks two things: whether it works, and whether it has been needed.

import { consoleLink, counted, duration, type Finding, ok, problem, warning } from "@hookwell/core";
import { CONNECTED_NOTE, parseAccounts } from "./accounts.ts";
import type { CatchUpStatus } from "./status.ts";

/** Fewer failures in a row are usually a brief fault at the vendor. */
const FAILURES_FOR_PROBLEM = 3;

/** Added to three intervals, so that a long pass or a deploy raises no alarm. */
const GRACE_SECONDS = 600;

function checkPasses(status: CatchUpStatus): Finding {
  const { source, failures, lastPassAt, secondsSincePass, lastListed, lastRecovered } = status;
  const place = { about: source, link: `./#source-${source}` };
  const ago = `${duration(secondsSincePass)} ago`;
  const last = lastPassAt
    ? `Its last complete pass ended ${ago}.`
    : `It was switched on ${ago}, and has completed no pass.`;
  if (failures > 0) {
    const wait = status.nextPassAt ? ` It is waiting until ${status.nextPassAt.toISOString()}.` : "";
    const detail = `Catch-up of ${source} has failed ${counted(failures, "time")} in a row: ${status.problem} ${last}${wait}`;
    const remedy = "Fix the cause. It tries again by itself, and continues where it stopped.";
    return failures >= FAILURES_FOR_PROBLEM
      ? problem("catch-up", detail, remedy, { code: "catch_up_failing", ...place })
      : warning("catch-up", detail, remedy, { code: "catch_up_retrying", ...place });
  }
  if (secondsSincePass > (3 * status.everyMs) / 1000 + GRACE_SECONDS) {
    const remedy = "Check that a worker with this source's catchUp option is running, and read its log.";
    return problem("catch-up", `Catch-up of ${source} is overdue. ${last}`, remedy, {
      code: "catch_up_failing",
      ...place,
    });
  }
  const result = lastPassAt ? ` It listed ${counted(lastListed, "event")} and recovered ${lastRecovered}.` : "";
  const limit = parseAccounts(status.accounts).hasConnected ? ` ${CONNECTED_NOTE}` : "";
  return ok("catch-up", `Catch-up of ${source} is on. ${last}${result}${limit}`);
}

export function checkCatchUp(status: CatchUpStatus): Finding[] {
  const { source, recovered, unrecoverable, gapSince, gapUntil } = status;
  const place = { about: source, link: consoleLink("events", { source }) };
  const findings = [checkPasses(status)];
  const warn = (code: string, detail: string, remedy: string, count?: number) =>
    findings.push(warning("catch-up", detail, remedy, { code, count, ...place }));

  if (recovered > 0) {
    warn(
      "catch_up_recovered",
      `Catch-up recently recovered ${counted(recovered, "event")} that ${source} had not received, so deliveries have been failing.`,
      "Check the endpoint in the vendor's dashboard, and that catchUp.types names only types that it subscribes to.",
      recovered,
    );
  }
  if (unrecoverable > 0) {
    warn(
      "catch_up_unrecoverable",
      `Catch-up of ${source} skipped ${counted(unrecoverable, "event")} that may be missing. The vendor's list had no key, time or payload for them, or they were over maxBodyBytes.`,
      "Look for failed deliveries in the vendor's dashboard.",
      unrecoverable,
    );
  }
  if (gapSince && gapUntil) {
    warn(
      "catch_up_gap",
      `Catch-up of ${source} could not list ${gapSince.toISOString()} to ${gapUntil.toISOString()}, which was past the stored keys or the vendor's history.`,
      "If deliveries failed in that period too, compare your data with the vendor's.",
    );
  }
  return findings;
}
