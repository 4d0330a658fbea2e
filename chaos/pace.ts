// The test's processes share one machine. If the sender outran the workers, the backlog would grow for ever, and the
// time to resume would measure the overload and not the fault. So the sender slows down as the backlog grows.
import { sleep } from "../tests/harness/rig/index.ts";
import type { Database } from "./servers.ts";

/** With this many events and runs waiting, the sender is at its slowest. */
const FULL_BACKLOG = 6000;
/** Some events must always arrive, or no ingest could show that it has resumed. */
const LEAST_RATE = 20;
const MEASURE_EVERY_MS = 1000;

async function measureBacklog({ sql }: Database): Promise<number> {
  const [, [row]] = await sql.begin((tx) => [
    tx`set local enable_seqscan = off`,
    tx`
      select (select count(*)::int from hookwell_private.inbox)
        + (select count(*)::int from hookwell_private.runs where state = 'pending')
        + (select count(*)::int from hookwell_private.runs where state = 'running') as backlog`,
  ]);
  return row?.backlog;
}

/** Returns a function that says how many events a second to send now. It is never more than `fullRate`. */
export function startPacing(database: Database, fullRate: number, stop: AbortSignal): () => number {
  let backlog = 0;
  void (async () => {
    for (; !stop.aborted; await sleep(MEASURE_EVERY_MS)) backlog = await measureBacklog(database).catch(() => backlog);
  })();
  return () => Math.max(fullRate * (1 - backlog / FULL_BACKLOG), Math.min(LEAST_RATE, fullRate));
}
