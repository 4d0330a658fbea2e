import { setImmediate } from "node:timers/promises";
import { eq } from "drizzle-orm";
import { pgTable, text } from "drizzle-orm/pg-core";
import fc from "fast-check";
import { sql } from "hookwell";
import { expect, test, vi } from "vitest";
import { useDatabase } from "./attempt.ts";

const site = useDatabase();
const { attempt, names } = site;

const items = pgTable("items", { name: text() });
const add = (tx, name) => tx.insert(items).values({ name });

test("any tree of queries and savepoints that run side by side keeps just the writes that did not fail", async () => {
  const { steps } = fc.letrec((tie) => ({
    steps: fc.array(fc.oneof({ maxDepth: 3 }, fc.record({ pauses: fc.boolean() }), tie("savepoint")), { maxLength: 3 }),
    savepoint: fc.record({
      steps: tie("steps"),
      ends: fc.constantFrom("returns", "throws", "bad query", "caught query"),
      usesOuterTx: fc.boolean(),
    }),
  }));
  const play = (tx, list, path) =>
    Promise.all(
      list.map(async (step, n) => {
        if (step.pauses) await setImmediate();
        if (!step.steps) return add(tx, path + n);
        const work = async (inner) => {
          const used = step.usesOuterTx ? tx : inner;
          await add(used, path + n);
          await play(used, step.steps, path + n);
          if (step.ends === "throws") throw new Error("undo");
          if (step.ends === "bad query") await add(used, path + n);
          if (step.ends === "caught query") await add(used, path + n).catch(() => {});
        };
        const failed = await tx.transaction(work).then(
          () => false,
          () => true,
        );
        expect(failed).toBe(step.ends !== "returns");
      }),
    );
  const kept = (list, path) =>
    list.flatMap((step, n) =>
      step.steps && step.ends !== "returns" ? [] : [path + n, ...kept(step.steps ?? [], path + n)],
    );
  const property = fc.asyncProperty(steps, async (list) => {
    await site.sql`delete from items`;
    expect((await attempt((tx) => play(tx, list, "n"))).error).toBeUndefined();
    expect((await names()).sort()).toEqual(kept(list, "n").sort());
  });
  await fc.assert(property, { seed: 11, numRuns: 60 });
});

test("what is left of a savepoint's callback cannot write after the rollback", async () => {
  let rest;
  const outcome = await attempt(async (tx) => {
    let resume;
    const failing = tx.transaction(async (inner) => {
      rest = new Promise((resolve) => (resume = resolve)).then(() => add(inner, "half"));
      await Promise.all([rest, Promise.reject(new Error("undo"))]);
    });
    await failing.catch(() => resume());
    await expect(rest).rejects.toMatchObject({ cause: { message: expect.stringMatching(/already been rolled back/) } });
    await add(tx, "kept");
  });
  expect(outcome.error).toBeUndefined();
  expect(await names()).toEqual(["kept"]);
});

test("savepoints are released, so many of them hold no more locks than one", async () => {
  const { result } = await attempt(async (tx) => {
    for (let n = 0; n < 20; n++) await tx.transaction((inner) => add(inner, `n${n}`));
    return tx.execute(sql`select from pg_locks where locktype = 'transactionid' and pid = pg_backend_pid()`);
  });
  expect(result).toHaveLength(1);
});

const withAll = (tx) => tx.with(tx.$with("all_items").as(tx.select().from(items)));

test.each([
  ["an insert", (tx) => add(tx, "b")],
  ["an update", (tx) => tx.update(items).set({ name: "b" })],
  ["a delete", (tx) => tx.delete(items)],
  ["raw SQL", (tx) => tx.execute(sql`delete from items`)],
  ["an insert after with()", (tx) => add(withAll(tx), "b")],
  ["an update after with()", (tx) => withAll(tx).update(items).set({ name: "b" })],
  ["a delete after with()", (tx) => withAll(tx).delete(items)],
])("%s without await, which Drizzle never sends, fails the attempt", async (_, build) => {
  const outcome = await attempt(async (tx) => {
    // Neither of these two may hide the mistake.
    await add(withAll(tx), "a");
    const logged = add(tx, "c");
    logged.toSQL();
    await logged;
    build(tx);
  });
  expect(outcome).toMatchObject({ state: "running", error: expect.stringMatching(/did not await it/) });
  expect(await names()).toEqual([]);
});

test("a query that is used without being awaited itself is no mistake", async () => {
  const outcome = await attempt(async (tx) => {
    add(tx, "only shown").toSQL();
    tx.update(items).set({ name: "only prepared" }).prepare("unused");
    const added = tx.$with("added").as(add(tx, "a").returning());
    await tx.with(added).select().from(added);
    const skipped = tx.transaction(async (inner) => {
      for (const query of [add(inner, "a"), add(inner, "skipped")]) await query;
    });
    await skipped.catch(() => {});
    return tx.update(items).set({ name: "b" }).where(eq(items.name, "a"));
  });
  expect(outcome.error).toBeUndefined();
  expect(await names()).toEqual(["b"]);
});

test("queries that were sent before the handler returned commit with it", async () => {
  const outcome = await attempt(async (tx) => {
    for (const name of ["a", "b", "c"]) add(tx, name).execute();
  });
  expect(outcome.state).toBe("done");
  expect(await names()).toEqual(["a", "b", "c"]);
});

test.each([
  ["sends a second query", (tx) => add(tx, "a").then(() => add(tx, "b")), /used after its run ended/],
  ["fails", (tx) => Promise.all([add(tx, "a"), add(tx, "a")]), /duplicate key/],
  ["is in a savepoint", (tx) => tx.transaction((inner) => add(inner, "a")), /tx.transaction was still running/],
])("work that was not awaited and %s fails the attempt", async (_, work, message) => {
  const outcome = await attempt(async (tx) => {
    work(tx).catch(() => {});
    await null;
  });
  expect(outcome).toMatchObject({ state: "running", error: expect.stringMatching(message) });
  expect(await names()).toEqual([]);
});

test("a query after the commit is refused and reported once, and no process listener stays", async () => {
  const listeners = process.listenerCount("unhandledRejection");
  const onLateUse = vi.fn();
  const { result } = await attempt(async (tx) => (await add(tx, "a")) && { tx }, { onLateUse });
  for (const name of ["b", "c"]) await expect(add(result.tx, name).execute()).rejects.toThrow();
  expect(onLateUse.mock.calls).toEqual([
    [expect.objectContaining({ message: expect.stringMatching(/forEach/) }), false],
  ]);
  expect(await names()).toEqual(["a"]);
  await setImmediate();
  expect(process.listenerCount("unhandledRejection")).toBeLessThanOrEqual(listeners);
});
