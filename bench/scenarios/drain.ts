import { drainer } from "../harness/drain.ts";
import { openOurs } from "../harness/ours.ts";
import { openPlain } from "../harness/rivals.ts";
import { atLeast, type Bench, type Scenario } from "../harness/scenario.ts";
import { takeTurns } from "../harness/turns.ts";
import { underLoad } from "./accept.ts";

async function acceptRate(bench: Bench): Promise<number> {
  const known = bench.results.get("accept")?.figures[0];
  if (known) return known.rate;
  const [ingest] = await takeTurns(bench, [underLoad(bench, "Hookwell", await (await openOurs(bench)).ingest())]);
  return ingest.rate;
}

export const drain: Scenario = async (bench) => {
  const figures = await takeTurns(bench, [
    await drainer("Hookwell, Redis queue", await openOurs(bench)),
    await drainer("Hookwell, Postgres queue", await openOurs(bench, [], "postgres")),
    await drainer("Plain worker", await openPlain(bench)),
  ]);
  const [redis, postgres, plain] = figures;
  const accepted = await acceptRate(bench);
  return {
    title: "Status events drained a second, no handler",
    figures,
    verdicts: [
      atLeast("Draining on Redis, against the plain worker", redis.rate / plain.rate, 10),
      atLeast("Draining on the Postgres queue, against the plain worker", postgres.rate / plain.rate, 10),
      atLeast("The slower of the two, against what ingest accepts", Math.min(redis.rate, postgres.rate) / accepted, 1),
    ],
  };
};

export const workers: Scenario = async (bench) => {
  const [four, one] = await takeTurns(bench, [
    await drainer("Hookwell, 4 workers", await openOurs(bench, ["wait"]), 4),
    await drainer("Hookwell, 1 worker", await openOurs(bench, ["wait"])),
  ]);
  return {
    title: "Events drained a second, a handler that waits 50 ms",
    figures: [four, one],
    verdicts: [atLeast("Handlers that wait 50 ms: 4 workers against 1", four.rate / one.rate, 3.5)],
  };
};
