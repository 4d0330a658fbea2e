// Prunes whatever is past its retention, a small transaction at a time. Every worker does this, and they may overlap.
// The retentions are those that Postgres has recorded, and not this worker's own.
//
// Old events are found in the order of their arrival, whatever their source. So the pass for a source with short
// retention also reads the events that other sources keep for longer. Where those are many, a pass continues from where
// the last one ended, and only now and then starts again from the oldest, to find the events that it had to spare.
import { type Config, DAY_MS, type EventId, type Retention, retentionOf } from "@hookwell/core";
import type { Bookmark, Database, Duty } from "@hookwell/db";
import type { Log } from "@hookwell/service";
import { findOldEvents, type PruneCursor, pruneBodies, pruneEntities, pruneKeys } from "./prune-events.ts";
import { pruneRecords } from "./prune-records.ts";
import { readRetentions } from "./retentions.ts";

const BATCH = 500;

/** A pass starts from the oldest again after this many times the time that it last needed, and at least daily. */
const REST_FACTOR = 20;

/** One step of pruning, for the sources that share a retention. */
interface Pass {
  removes: "entities" | "keys" | "bodies";
  days: number;
  prune(oldIds: EventId[]): Promise<number>;
  after?: PruneCursor;
  /** Set if the pass met events of other sources. */
  restartAt?: number;
}

function passesFor(sql: Database, retention: Retention): Pass[] {
  const { bodyDays, keyDays, entityDays, keepLatestBody = true } = retention;
  const passes: Pass[] = [
    { removes: "keys", days: keyDays, prune: (ids) => pruneKeys(sql, ids, keyDays) },
    { removes: "bodies", days: bodyDays, prune: (ids) => pruneBodies(sql, ids, keepLatestBody) },
  ];
  if (entityDays === undefined) return passes;
  const prune = (ids: EventId[]) => pruneEntities(sql, ids, entityDays);
  return [{ removes: "entities", days: entityDays, prune }, ...passes];
}

/** Hourly, or more often where bodies are kept only briefly. */
export function pruneIntervalMs(config: Pick<Config, "retention" | "sources">): number {
  const days = config.sources.map((source) => retentionOf(config, source).bodyDays);
  return Math.max(Math.min((Math.min(config.retention.bodyDays, ...days) * DAY_MS) / 10, DAY_MS / 24), 1000);
}

const nameOf = (retention: Retention | undefined) => JSON.stringify(retention);

/** By the name of a pass, how far it has read. */
type Positions = Record<string, PruneCursor | "finished" | undefined>;

/** Returns the function that prunes once. With a bookmark, it continues what another pruner could not finish. */
export function createPruner(sql: Database, log: Log, signal: AbortSignal): (bookmark?: Bookmark) => Promise<void> {
  const passesByRetention = new Map<string, Pass[]>();

  async function run(pass: Pass, retention: string, from: PruneCursor | undefined): Promise<number> {
    const startedAt = performance.now();
    const restarts = startedAt >= (pass.restartAt ?? 0);
    if (restarts) pass.after = from;
    let [pruned, metOthers] = [0, false];
    while (!signal.aborted) {
      const { days, after, removes } = pass;
      const page = await findOldEvents(sql, { days, after, withBody: removes === "bodies", limit: BATCH });
      if (page.length === 0) break;
      // Read for each page, because a deploy may raise a retention during a long pass.
      const retentions = await readRetentions(sql);
      const ids = page.filter(({ source }) => nameOf(retentions.get(source)) === retention).map(({ id }) => id);
      if (ids.length > 0) pruned += await pass.prune(ids);
      metOthers ||= ids.length < page.length;
      pass.after = page.at(-1);
      if (page.length < BATCH) break;
    }
    if (restarts && metOthers)
      pass.restartAt = startedAt + Math.min((performance.now() - startedAt) * REST_FACTOR, DAY_MS);
    return pruned;
  }

  return async (bookmark = { text: null }) => {
    const positions: Positions = JSON.parse(bookmark.text ?? "{}");
    const retentions = [...(await readRetentions(sql))];
    const counts = { bodies: 0, keys: 0, entities: 0 };
    for (const [name, retention] of new Map(retentions.map(([, one]) => [nameOf(one), one]))) {
      const passes = passesByRetention.get(name) ?? passesFor(sql, retention);
      passesByRetention.set(name, passes);
      for (const pass of passes) {
        const place = `${pass.removes} ${name}`;
        const from = positions[place];
        if (from === "finished") continue;
        counts[pass.removes] += await run(pass, name, from);
        positions[place] = signal.aborted ? pass.after : "finished";
      }
    }
    bookmark.text = signal.aborted ? JSON.stringify(positions) : null;
    if (!signal.aborted) await pruneRecords(sql, retentions);
    if (counts.bodies + counts.keys + counts.entities > 0) log.info(counts, "pruned");
  };
}

export function pruningLoop(config: Config, sql: Database, log: Log, signal: AbortSignal): Duty {
  return { everyMs: pruneIntervalMs(config), turn: { name: "retention" }, runOnce: createPruner(sql, log, signal) };
}
