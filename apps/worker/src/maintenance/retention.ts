// Prunes whatever is past its retention, a small transaction at a time. Every worker does this, and they may overlap.
//
// Old events are found in the order of their arrival, whatever their source. So the pass for a source with short
// retention also reads the events that other sources keep for longer. Where those are many, a pass continues from where
// the last one ended, and only now and then starts again from the oldest, to find the events that it had to spare.
import { type Config, type Retention, retentionOf } from "@hookwell/core";
import {
  type Database,
  findOldEvents,
  type PruneCursor,
  pruneBodies,
  pruneEntities,
  pruneKeys,
  pruneRecords,
} from "@hookwell/db";
import type { Log } from "@hookwell/service";

const BATCH = 500;
const DAY_MS = 24 * 60 * 60 * 1000;

/** A pass starts from the oldest again after this many times the time that it last needed, and at least daily. */
const REST_FACTOR = 20;

type Settings = Pick<Config, "retention" | "sources">;

/** One step of pruning, for the sources that share a retention. */
interface Pass {
  removes: "entities" | "keys" | "bodies";
  days: number;
  includes(source: string): boolean;
  prune(oldIds: string[]): Promise<number>;
  after?: PruneCursor;
  restartAt?: number;
}

function passesFor(sql: Database, retention: Retention, includes: Pass["includes"]): Pass[] {
  const { bodyDays, keyDays, entityDays, keepLatestBody = true } = retention;
  const passes: Pass[] = [
    { removes: "keys", days: keyDays, includes, prune: (ids) => pruneKeys(sql, ids) },
    { removes: "bodies", days: bodyDays, includes, prune: (ids) => pruneBodies(sql, ids, keepLatestBody) },
  ];
  if (entityDays === undefined) return passes;
  const prune = (ids: string[]) => pruneEntities(sql, ids, entityDays);
  return [{ removes: "entities", days: entityDays, includes, prune }, ...passes];
}

/** Hourly, or more often where bodies are kept only briefly. */
export function pruneIntervalMs(config: Settings): number {
  const days = config.sources.map((source) => retentionOf(config, source).bodyDays);
  return Math.max(Math.min((Math.min(config.retention.bodyDays, ...days) * DAY_MS) / 10, DAY_MS / 24), 1000);
}

/** Returns the function that prunes once. A source that has left the config gets the config's own retention. */
export function createPruner(sql: Database, config: Settings, log: Log, signal: AbortSignal): () => Promise<void> {
  const sources = config.sources.filter((source) => source.options.retention);
  const own = new Map(sources.map((source) => [source.name, retentionOf(config, source)]));
  const bodyDaysBySource = Object.fromEntries([...own].map(([name, { bodyDays }]) => [name, bodyDays]));
  const passes = passesFor(sql, config.retention, (source) => !own.has(source));
  for (const text of new Set([...own.values()].map((retention) => JSON.stringify(retention)))) {
    const names = new Set([...own.keys()].filter((name) => JSON.stringify(own.get(name)) === text));
    passes.push(...passesFor(sql, JSON.parse(text), (source) => names.has(source)));
  }

  async function run(pass: Pass): Promise<number> {
    const startedAt = performance.now();
    const restarts = own.size === 0 || startedAt >= (pass.restartAt ?? 0);
    if (restarts) pass.after = undefined;
    let pruned = 0;
    while (!signal.aborted) {
      const { days, after, removes } = pass;
      const page = await findOldEvents(sql, { days, after, withBody: removes === "bodies", limit: BATCH });
      const ids = page.filter((event) => pass.includes(event.source)).map((event) => event.id);
      if (ids.length > 0) pruned += await pass.prune(ids);
      pass.after = page.at(-1) ?? after;
      if (page.length < BATCH) break;
    }
    if (restarts) pass.restartAt = startedAt + Math.min((performance.now() - startedAt) * REST_FACTOR, DAY_MS);
    return pruned;
  }

  return async () => {
    const counts = { bodies: 0, keys: 0, entities: 0 };
    for (const pass of passes) counts[pass.removes] += await run(pass);
    await pruneRecords(sql, config.retention.bodyDays, bodyDaysBySource);
    if (counts.bodies + counts.keys + counts.entities > 0) log.info(counts, "pruned");
  };
}
