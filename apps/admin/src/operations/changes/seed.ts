import { indexableId } from "@hookwell/core";
import * as db from "@hookwell/db";
import { parseInput } from "../operation-error.ts";
import { type Parts, requireSource } from "../parts.ts";
import { type SeedRequest, seedRequest } from "../schemas/changes.ts";
import { counted } from "../words.ts";
import type { Plan } from "./changes.ts";

// Ingest waits on a key that a batch holds, so a batch must be brief.
const BATCH = 2000;

function* batchesOf(keys: readonly string[]) {
  for (let at = 0; at < keys.length; at += BATCH) yield keys.slice(at, at + BATCH);
}

export async function planSeed({ sql, config }: Parts, input: SeedRequest): Promise<Plan> {
  const typed = parseInput(seedRequest, input);
  const source = requireSource(config, typed.source).name;
  const keys = [...new Set(typed.keys.map(indexableId))];
  let known = 0;
  for (const some of batchesOf(keys)) known += await db.countStoredKeys(sql, source, some);
  const count = keys.length - known;
  const notes = [`A seeded key is kept for ${counted(config.retention.keyDays, "day")} (retention.keyDays).`];
  return {
    action: "seed",
    request: { source },
    preview: {
      count,
      summary: `Seed ${counted(count, "key")} for ${source}; ${counted(known, "is", "are")} known already.`,
      counts: { seeded: count, known },
      notes,
    },
    async run(batch) {
      for (const some of batchesOf(keys)) {
        await batch(async (tx) => {
          const seeded = await db.seedKeys(tx, source, some);
          return { done: seeded, counts: { seeded, known: some.length - seeded } };
        });
      }
      return notes;
    },
  };
}
