import { counted, hasTenantSecrets, indexableId, keyTenantOf, retentionOf, type Source } from "@hookwell/core";
import * as db from "@hookwell/db";
import {
  audited,
  type ChangeKind,
  describeOwner,
  OperationError,
  parseInput,
  requireSource,
  type SeedRequest,
  seedRequest,
} from "@hookwell/operations";
import { quoted, refuseDamagedKeys } from "./damaged-keys.ts";
import { readKeyFile } from "./key-file.ts";

const KEYS_PER_QUERY = 10_000;

async function readKeys({ keys, file, column }: SeedRequest): Promise<{ keys: string[]; notes: string[] }> {
  if (file !== undefined && !keys) return readKeyFile(file, column);
  if (!keys || file !== undefined || column) {
    throw new OperationError("invalid_request", "Give either keys, or a file with an optional column.");
  }
  refuseDamagedKeys(keys, (index) => `Key ${index + 1} of the list`);
  return { keys, notes: [] };
}

function findPlace(source: Source, tenant: string | undefined): db.SeedPlace {
  if (tenant && !source.options.tenants) {
    throw new OperationError("invalid_request", `Source "${source.name}" has no tenants. Leave the tenant out.`);
  }
  // Keys seeded without a tenant would match no delivery, and nobody would know.
  if (!tenant && hasTenantSecrets(source)) {
    throw new OperationError(
      "invalid_request",
      `Each tenant of "${source.name}" has its own keys. Say whose these are with --tenant.`,
    );
  }
  return { source: source.name, tenant: tenant ?? "", keyTenant: keyTenantOf(source, tenant) };
}

export const seedChange: ChangeKind<SeedRequest, { place: db.SeedPlace; notes: string[] }> = {
  action: "seed",

  async count({ sql, config }, input, draft) {
    const typed = parseInput(seedRequest, input);
    const source = requireSource(config, typed.source);
    const place = findPlace(source, typed.tenant);
    const given = await readKeys(typed);
    const distinct = new Set<string>();
    let known = 0;
    // Repeats are removed batch by batch, so that a long list does not hold up the rest of the process.
    for (let at = 0; at < given.keys.length; at += KEYS_PER_QUERY) {
      const batch = new Set(given.keys.slice(at, at + KEYS_PER_QUERY).map(indexableId));
      const unseen = [...batch].filter((key) => !distinct.has(key));
      for (const key of unseen) distinct.add(key);
      known += await db.countStoredKeys(sql, place, unseen);
    }
    const keys = [...distinct];
    await draft.add(keys);
    const count = keys.length - known;
    const notes = [
      `A seeded key is kept for ${counted(retentionOf(config, source).keyDays, "day")} (retention.keyDays).`,
    ];
    return {
      request: audited({ source: place.source, tenant: place.tenant }),
      terms: { place, notes },
      preview: {
        count,
        summary: `Seed ${counted(count, "key")} for ${describeOwner(place)}; ${counted(known, "is", "are")} known already.`,
        counts: { seeded: count, known },
        notes: [
          `The list starts with ${given.keys.slice(0, 3).map(quoted).join(", ")}. Each is one whole key.`,
          ...given.notes,
          ...notes,
        ],
      },
    };
  },

  async apply(_, { terms: { place, notes }, eachBatch }) {
    await eachBatch(async (tx, keys) => {
      const seeded = await db.seedKeys(tx, place, keys);
      return { done: seeded, counts: { seeded, known: keys.length - seeded } };
    });
    return notes;
  },
};
