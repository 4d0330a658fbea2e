import { timeDrain, untilDrained } from "../harness/drain.ts";
import { openOurs } from "../harness/ours.ts";
import { atLeast, type Bench, memoryUnder, type Scenario, whole } from "../harness/scenario.ts";
import { count } from "../harness/site.ts";
import { type Contestant, peakMegabytes, type Sample, takeTurns, toFigure } from "../harness/turns.ts";
import { load } from "../harness/wrk.ts";
import { FULL_LOAD } from "./accept.ts";

/** The events first wait for a worker, which shows its memory, and are then the history that the turns run on. */
async function withHistory(bench: Bench, events: number) {
  const ours = await openOurs(bench);
  const { sql } = ours;
  await ours.fill(events);
  const [ingest, worker] = await Promise.all([ours.ingest(), ours.worker()]);
  await untilDrained(ours);
  const waitingMegabytes = peakMegabytes(worker);
  const last = await count(sql`select max(id) as count from hookwell_private.events`);
  const drains: Sample[] = [];

  /** Ingest takes the load, the worker drains what it left, and the history is cut back to its size. */
  async function turn(seconds: number): Promise<Sample> {
    let accepted: Sample = {};
    const rate = await timeDrain(ours, [worker], async () => {
      accepted = await load(bench.rig, ingest, { connections: FULL_LOAD, seconds });
      return count(sql`select count(*) from hookwell_private.events where id > ${last}`);
    });
    drains.push({ rate });
    await sql`delete from hookwell_private.dispatches where event_id > ${last}`;
    await sql`delete from hookwell_private.events where id > ${last}`;
    await sql`vacuum (index_cleanup on) hookwell_private.events, hookwell_private.dispatches`;
    return accepted;
  }

  return {
    waitingMegabytes,
    accepting: { name: `Accepting, ${whole(events)} stored`, program: ingest.program, turn } satisfies Contestant,
    draining: () => toFigure(`Draining, ${whole(events)} stored`, worker, drains.slice(-bench.rounds)),
  };
}

export const million: Scenario = async (bench) => {
  const large = await withHistory(bench, Math.ceil(1_000_000 / bench.shrink));
  const small = await withHistory(bench, Math.ceil(100_000 / bench.shrink));
  // Without a checkpoint, the first turns would be slowed by writing the history to disk.
  await bench.rig.connect(bench.postgres.url)`checkpoint`;
  const [acceptsLarge, acceptsSmall] = await takeTurns(bench, [large.accepting, small.accepting]);
  const [drainsLarge, drainsSmall] = [large.draining(), small.draining()];
  return {
    title: "A large history against a small one",
    figures: [acceptsLarge, acceptsSmall, drainsLarge, drainsSmall],
    verdicts: [
      atLeast("Accepting with a million stored, against 100,000", acceptsLarge.rate / acceptsSmall.rate, 0.8),
      atLeast("Draining with a million stored, against 100,000", drainsLarge.rate / drainsSmall.rate, 0.8),
      memoryUnder("Memory of a worker with a million events waiting", large.waitingMegabytes, 300),
    ],
  };
};
