import { readFileSync } from "node:fs";
import {
  counted,
  hasTenantSecrets,
  indexableId,
  keyTenantOf,
  retentionOf,
  SetupError,
  type Source,
} from "@hookwell/core";
import * as db from "@hookwell/db";
import { findStoredTenantId } from "@hookwell/intake";
import {
  addCounts,
  audited,
  type Counts,
  defineChange,
  describeOwner,
  name,
  OperationError,
  requireSource,
  tenantId,
  typed,
  withoutZeros,
} from "@hookwell/operations";
import { resolveTenantSecrets } from "@hookwell/service";
import { z } from "zod";
import { quoted, refuseDamagedKeys } from "./damaged-keys.ts";
import { findWrongFormat, MAX_SEED_KEYS, readKeyFile } from "./key-file.ts";

const KEYS_PER_QUERY = 10_000;

const seedRequest = z.strictObject({
  source: name,
  tenant: tenantId.optional().describe("Required if each tenant has its own secret"),
  keys: z
    .array(typed)
    .min(1, "there are none; give one key on each line")
    .max(MAX_SEED_KEYS, `must be at most ${MAX_SEED_KEYS}; split the file`)
    .optional(),
  file: z.string().optional().describe("In place of `keys`: the text of a CSV file, or of a list with one key a line"),
  column: name.optional().describe("The file's column of keys, by its name in the header or by its number from 1"),
  unchecked: z.boolean().optional().describe("Also take keys that look damaged, or have unusual characters"),
});

async function readKeys({
  keys,
  file,
  column,
  unchecked,
}: z.output<typeof seedRequest>): Promise<{ keys: string[]; notes: string[] }> {
  if (file !== undefined && !keys) return readKeyFile(file, { column, unchecked });
  if (!keys || file !== undefined || column) {
    throw new OperationError("invalid_request", "Give either keys, or a file with an optional column.");
  }
  if (!unchecked) refuseDamagedKeys(keys, "list", (index) => `Key ${index + 1} of the list`);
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

/** It is not refused, because keys may be seeded before the tenant is given its secret. */
async function warnOfUnknownTenant(source: Source, tenant: string): Promise<string[]> {
  const secrets = hasTenantSecrets(source) ? await resolveTenantSecrets(source, tenant).catch(() => null) : null;
  if (secrets?.length !== 0) return [];
  return [`tenants.secrets does not know "${tenant}". If that is misspelt, these keys will match no delivery.`];
}

function readText(file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch (error) {
    throw new SetupError(
      `${file} cannot be read (${(error as NodeJS.ErrnoException).code}). Check the path after --keys.`,
    );
  }
}

/** For the command. Admin finds the keys in the text. */
function readLocalFile(file: string): string {
  const text = readText(file);
  const wrongFormat = findWrongFormat(text);
  if (wrongFormat) throw new SetupError(`${file} ${wrongFormat}`);
  return text;
}

/** A run to stop counts as work, so that a list of known keys can be confirmed too. */
const workIn = ({ seeded = 0, cancelled = 0, awaitingDispatch = 0 }: Counts) => seeded + cancelled + awaitingDispatch;

function describeRuns(verb: string, { cancelled, awaitingDispatch }: Counts): string {
  const runs = [
    cancelled && `${counted(cancelled, "run")} of events that have arrived`,
    awaitingDispatch && `the runs of ${counted(awaitingDispatch, "event")} awaiting dispatch`,
  ].filter(Boolean);
  return runs.length > 0 ? ` ${verb} ${runs.join(", and ")}.` : "";
}

const describeStaying = (runs: number) =>
  `${counted(runs, "run stays", "runs stay")}: each is a timer, a replay, or an onLatest run that corrects what its handler was given before.`;

const ABOUT_THE_FILE = `The file is UTF-8 text with up to 1,000,000 keys: one on each line, or a table
whose cells are separated by commas, semicolons, tabs or |. Of several columns,
one named like event_id or key is used if no other is an id. Otherwise give
--column. Do the same if a single column has a header other than an id or key,
or that header counts as a key. The preview shows the first keys.

A key has letters or digits, and otherwise only _ - . : / + = @ ~ %. A file with
any other key, or with a number that a spreadsheet has damaged, is refused. Lost
leading zeros cannot be detected, so export the column as text. With --unchecked,
put a key that holds a separator in double quotes.`;

export const seedChange = defineChange({
  action: "seed",
  path: "/events/seed",
  summary: "Mark keys as handled",
  input: seedRequest,
  maxMebibytes: 64,
  command: {
    usage: "events seed",
    description: "mark keys that an earlier receiver has handled, so that they arrive as duplicates",
    details: ABOUT_THE_FILE,
    flags: {
      "--source <name>": "the source",
      "--tenant <id>": "whose keys they are, if each tenant has its own secret",
      "--keys <file>": "a CSV file, or a file with one key on each line",
      "--column <name>": "the CSV file's column of keys, by its name or its number",
      "--unchecked": "also take keys that look damaged, or have unusual characters",
    },
    required: ["keys"],
    action: (cli, { keys = "", ...values }) => cli.run({ ...values, file: readLocalFile(keys) }),
  },
  summarize(request, counts) {
    const { seeded = 0, known = 0, running, staying } = counts;
    return [
      `Seeded ${counted(seeded, "key")} for ${describeOwner(request)}; ${counted(known, "was", "were")} known already.`,
      describeRuns("Cancelled", counts),
      running ? ` ${counted(running, "run")} had started, and may have had an effect.` : "",
      staying ? ` ${describeStaying(staying)}` : "",
    ].join("");
  },

  async count({ sql, config }, typed, draft) {
    const source = requireSource(config, typed.source);
    const place = findPlace(source, await findStoredTenantId(sql, source, typed.tenant));
    const given = await readKeys(typed);
    const distinct = new Set<string>();
    const { countedAt } = db.onlyRow(await sql`select ${db.fields({ countedAt: db.fragment<string>`now()::text` })}`);
    let known = 0;
    let runs: Counts = {};
    // Repeats are removed batch by batch, so that a long list does not hold up the rest of the process.
    for (let at = 0; at < given.keys.length; at += KEYS_PER_QUERY) {
      const batch = new Set(given.keys.slice(at, at + KEYS_PER_QUERY).map(indexableId));
      const unseen = [...batch].filter((key) => !distinct.has(key));
      for (const key of unseen) distinct.add(key);
      known += await db.countKnownKeys(sql, place, unseen);
      const stored = await db.findSeededEvents(sql, place, unseen);
      if (stored.length > 0) runs = addCounts(runs, await db.countSeededRuns(sql, place.source, stored));
    }
    const keys = [...distinct];
    await draft.add(keys);
    const counts = { seeded: keys.length - known, known, ...withoutZeros(runs) };
    const notes = [
      ...(await warnOfUnknownTenant(source, place.tenant)),
      `A seeded key is kept for ${counted(retentionOf(config, source).keyDays, "day")} (retention.keyDays).`,
    ];
    return {
      request: audited({ source: place.source, tenant: place.tenant }),
      terms: { place, countedAt, notes },
      preview: {
        count: workIn(counts),
        summary: `Seed ${counted(counts.seeded, "key")} for ${describeOwner(place)}; ${counted(known, "is", "are")} known already.${describeRuns("Cancel", counts)}`,
        counts,
        notes: [
          `The list starts with ${given.keys.slice(0, 3).map(quoted).join(", ")}. Each is one whole key.`,
          ...given.notes,
          ...(runs.staying ? [describeStaying(runs.staying)] : []),
          "If an event with one of these keys arrives before you confirm, its runs are cancelled too.",
          ...notes,
        ],
      },
    };
  },

  async apply(_, { terms: { place, countedAt, notes }, eachBatch }) {
    await eachBatch(async (tx, keys) => {
      await db.keepSpellings(tx, place.source, [place.keyTenant]);
      const seeded = await db.seedKeys(tx, place, keys);
      // After the insert, each key's event has either been stored or will be a duplicate.
      const stored = await db.findSeededEvents(tx, place, keys);
      const runs = stored.length > 0 ? await db.stopSeededEvents(tx, place.source, stored, countedAt) : {};
      const counts = { seeded, known: keys.length - seeded, ...withoutZeros(runs) };
      return { done: workIn(counts), counts };
    });
    return notes;
  },
});
