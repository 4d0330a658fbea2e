import { indexableId } from "@hookwell/core";
import * as db from "@hookwell/db";
import { OperationError, parseInput } from "../operation-error.ts";
import { type Parts, requireSource } from "../parts.ts";
import { type SeedRequest, seedRequest } from "../schemas/changes.ts";
import { counted } from "../words.ts";
import type { Plan } from "./changes.ts";

// Ingest waits on a key that a batch holds, so a batch must be brief.
const BATCH = 2000;

function* batchesOf(keys: readonly string[]) {
  for (let at = 0; at < keys.length; at += BATCH) yield keys.slice(at, at + BATCH);
}

/** What exports leave in a list. Seeded as it is, such a key would match no event, and nobody would know. */
const EXPORT_MARKS: [RegExp, string][] = [
  [/\0/, "holds a NUL, as UTF-16 text does. Save the list as UTF-8"],
  [/\t/, "holds a tab, as a row of several columns does. Export the keys' column alone"],
  [/^".*",?$/, "is in quotes. Export the keys without them"],
  [/^\(\d+ rows?\)$/, "is psql's footer. Export the keys with `psql -At`"],
];

const quoted = (key: string) => JSON.stringify(key.length > 60 ? `${key.slice(0, 60)}…` : key);

function refuseExportMarks(keys: readonly string[]): void {
  for (const [mark, problem] of EXPORT_MARKS) {
    const at = keys.findIndex((key) => mark.test(key));
    if (at >= 0) throw new OperationError("invalid_request", `Key ${at + 1} of the list ${problem}.`);
  }
}

export async function planSeed({ sql, config }: Parts, input: SeedRequest): Promise<Plan> {
  const typed = parseInput(seedRequest, input);
  const source = requireSource(config, typed.source).name;
  refuseExportMarks(typed.keys);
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
      notes: [
        `The list starts with ${typed.keys.slice(0, 3).map(quoted).join(", ")}. Each is one whole key.`,
        ...notes,
      ],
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
