// Compiled by types.test.ts, and never run.
import { defineConfig, defineTask } from "hookwell";
import { fromPg } from "hookwell/database";
import { toden } from "hookwell/providers";
import type pg from "pg";
import { expectTypeOf } from "vitest";
import { z } from "zod";

declare const pool: pg.Pool;
const name = "name";
const kyc = toden("kyc", { secrets: "secret" });

const dated = defineTask({
  name,
  schema: z.object({ at: z.string().transform((text) => new Date(text)) }),
  database: fromPg(pool),
  run({ data, tx, tenant }) {
    expectTypeOf(data).toEqualTypeOf<{ at: Date }>();
    expectTypeOf(tx).toEqualTypeOf<pg.PoolClient>();
    expectTypeOf(tenant).toEqualTypeOf<string | undefined>();
  },
});
const declared = defineTask<{ id: number }>({ name, run: ({ data }) => data.id });
const untyped = defineTask({ name, run: ({ data }) => expectTypeOf(data).toBeAny() });
const chain = defineTask({
  name,
  schema: z.number(),
  async run({ data, enqueue }) {
    await enqueue(chain, data + 1);
  },
});

const batch = kyc.onEvery("*", { name, runBatch: ({ runs }) => runs.map(({ enqueue }) => enqueue(untyped, [1])) });
const remind = kyc.onStuck("verification", {
  name,
  statuses: ["in_review"],
  afterMs: 1,
  async run({ entity, enqueue }) {
    expectTypeOf(entity.version).toBeNumber();
    await enqueue(dated, { at: "2026-01-01" }, { key: entity.id, delayMs: 1 });
    // @ts-expect-error It takes the schema's input.
    await enqueue(dated, { at: new Date() });
    // @ts-expect-error The id is a number.
    await enqueue(declared, { id: "1" });
    // @ts-expect-error Only a task can be enqueued.
    await enqueue(batch, {});
  },
});

export default defineConfig({ sources: [kyc], handlers: [dated, declared, untyped, chain, batch, remind] });
