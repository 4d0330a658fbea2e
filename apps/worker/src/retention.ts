import type { Config } from "@hookwell/core";
import { type Database, type PruneCursor, pruneBodies, pruneKeys, pruneRecords } from "@hookwell/db";
import type { Log } from "@hookwell/service";

const BATCH = 500;
const DAY_MS = 24 * 60 * 60 * 1000;

/** Hourly, or more often where bodies are kept only briefly. */
export function pruneIntervalMs({ bodyDays }: Config["retention"]): number {
  return Math.max(Math.min((bodyDays * DAY_MS) / 10, DAY_MS / 24), 1000);
}

/** One pass over everything that is past its age, a small transaction at a time. */
export async function prune(
  sql: Database,
  retention: Config["retention"],
  log: Log,
  signal: AbortSignal,
): Promise<void> {
  async function pass(pruneBatch: typeof pruneKeys, days: number): Promise<number> {
    let total = 0;
    let after: PruneCursor | undefined;
    do {
      const { pruned, next } = await pruneBatch(sql, { days, limit: BATCH, after });
      total += pruned;
      after = next;
    } while (after && !signal.aborted);
    return total;
  }

  const keys = await pass(pruneKeys, retention.keyDays);
  const bodies = await pass(pruneBodies, retention.bodyDays);
  await pruneRecords(sql, retention.bodyDays);
  if (keys + bodies > 0) log.info({ bodies, keys }, "pruned");
}
