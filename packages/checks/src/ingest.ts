// Ingest shows that it runs by a heartbeat in Postgres. One that is mounted in an app starts only when a delivery arrives,
// so its absence must cause no alarm.

import { counted, duration, type Finding, ok, problem, warning } from "@hookwell/core";
import type { IngestStatus, SourceFault } from "@hookwell/db";

function missingSource(source: string): Finding {
  return warning(
    "ingest",
    `No running ingest has the source ${source} in its config, so deliveries for it get 404.`,
    "Restart ingest with the current config.",
    { code: "source_unserved", about: source, link: `./#source-${source}` },
  );
}

const FAULTS: Record<SourceFault["cause"], { reason: string; remedy: string }> = {
  keys: {
    reason: "a secret or key could not be looked up",
    remedy: "Check tenants.secrets, or that ingest can fetch the vendor's keys. Ingest's log has the error.",
  },
  provider: {
    reason: "its provider threw an error",
    remedy: "Fix the provider. Ingest's log has the error.",
  },
  body_consumed: {
    reason: "the app read the body before Hookwell could",
    remedy:
      "Give Hookwell the request before any body parser, or use app.register(hookwell.fastify) in Fastify. " +
      "The app's log has the fix for your framework.",
  },
};

/** Only a warning, because it stays for a while after the fix, and a flood of made-up tenant ids can cause it too. */
function checkFaults(source: string, allFaults: readonly SourceFault[]): Finding[] {
  const faults = allFaults.filter((fault) => fault.source === source);
  if (faults.length === 0) return [];
  const count = faults.reduce((sum, fault) => sum + fault.count, 0);
  const causes = [...new Set(faults.map(({ cause }) => FAULTS[cause]))];
  const reasons = causes.map(({ reason }) => reason).join(", or ");
  return [
    warning(
      "ingest",
      `${source} recently answered ${counted(count, "delivery", "deliveries")} with 503, because ${reasons}.`,
      causes.map(({ remedy }) => remedy).join(" "),
      { code: "source_failing", about: source, link: `./#source-${source}`, count },
    ),
  ];
}

/**
 * Says whether deliveries can be received.
 *
 * @example
 * const findings = checkIngest(await readIngestStatus(sql), ["kyc"]);
 */
export function checkIngest(status: IngestStatus, sources: readonly string[]): Finding[] {
  const { live, liveSources, last } = status;
  const faults = sources.flatMap((source) => checkFaults(source, status.faults));
  if (live > 0) {
    return [
      ok("ingest", `${counted(live, "ingest process is", "ingest processes are")} running.`),
      ...sources.filter((source) => !liveSources.includes(source)).map(missingSource),
      ...faults,
    ];
  }
  if (!last) {
    return [
      warning(
        "ingest",
        "No ingest has been seen yet.",
        "Start `hookwell ingest`. If it is mounted in your app, it shows here after its first delivery.",
        { code: "ingest_unseen", link: "./#sources" },
      ),
    ];
  }
  if (last.onDemand) {
    return [
      ok("ingest", "Ingest is mounted in an app and starts when a delivery arrives. Monitor the app itself."),
      ...faults,
    ];
  }
  return [
    problem(
      "ingest",
      `No ingest is running, so no delivery is received. The last one was seen on ${last.host}, ${duration(last.secondsAgo)} ago.`,
      "Start `hookwell ingest`, or `hookwell serve`. If it is running, its log says why it cannot write to Postgres.",
      { code: "no_ingest", link: "./#sources" },
    ),
  ];
}
