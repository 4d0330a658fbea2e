import { migrateAll } from "@hookwell/local";
import { toden } from "hookwell/providers";
import { createHookwell } from "hookwell/server";
import { Relay } from "../../tests/harness/rig/relay.ts";
import type { Bench, Scenario, Verdict } from "../harness/scenario.ts";
import { openSite } from "../harness/site.ts";
import { percentile } from "../harness/turns.ts";

const CALLS = 200;
const MOST_ROUND_TRIPS = 3;

async function measure(bench: Bench, way: string, query: string): Promise<Verdict> {
  const { databaseUrl } = await openSite(bench, "postgres", []);
  await migrateAll(databaseUrl, undefined);
  const relay = await Relay.start(databaseUrl + query);
  const roundTrips = relay.countRoundTrips();
  const kyc = toden("kyc", { secrets: "secret" });
  const handlers = [
    kyc.onLatest("verification", { name: "latest", run() {} }),
    kyc.onEvery("*", { name: "every", run() {} }),
  ];
  const hookwell = createHookwell({ sources: [kyc], handlers }, { databaseUrl: relay.url, queue: "none" });
  // The first call registers the config, and takes the turn at retention.
  await hookwell.drain();

  const calls = [];
  while (calls.length < CALLS) {
    const [before, startedAt] = [roundTrips.count, performance.now()];
    await hookwell.drain();
    calls.push({ roundTrips: roundTrips.count - before, ms: performance.now() - startedAt });
  }
  await hookwell.stop();
  relay.close();
  const most = Math.max(...calls.map((call) => call.roundTrips));
  const medianMs = percentile(
    calls.map((call) => call.ms),
    0.5,
  );
  return {
    measure: `Round trips of a warm drain with nothing to do, ${way}`,
    found: `${most} at most, and ${medianMs.toFixed(1)} ms`,
    target: `at most ${MOST_ROUND_TRIPS}`,
    met: most <= MOST_ROUND_TRIPS,
  };
}

export const warmDrain: Scenario = async (bench) => ({
  title: "A warm drain with nothing to do",
  figures: [],
  verdicts: [
    await measure(bench, "with prepared statements", ""),
    await measure(bench, "without them, as behind a pooler", "?pgbouncer=true"),
  ],
});
