import * as db from "@hookwell/db";
import { eq } from "drizzle-orm";
import { afterAll, expect, test } from "vitest";
import { createStack } from "../harness/stack.ts";

const { audit, fields, fragment, handlers, r, runs } = db;
const stack = await createStack({ config: "", backend: "postgres", cleanUp: afterAll });
const sql = db.openDatabase(stack.databaseUrl, { name: "test", connections: 1, timeoutSeconds: 60 });
afterAll(() => db.closeDatabase(sql));
await db.prepareIfDirect(sql);

test("the builder and hand-written SQL read each type of column alike, alone and in a batch", async () => {
  const row = {
    action: "a",
    total: 1,
    request: { a: "$1 \\ '" },
    notes: ["x", '"'],
    position: "text",
    startedAt: new Date(1500),
  };
  const [{ id }] = await sql.insert(audit).values(row).returning({ id: audit.id });
  const selection = { changeId: audit.id, ...db.pick(audit, ...Object.keys(row)) };
  const built = () => sql.select(selection).from(audit).where(eq(audit.id, id));
  const written = () => sql`select ${fields(selection)} from ${audit} where ${eq(audit.id, id)}`;
  const results = [await built(), await written(), ...(await sql.batch([built(), written()]))];
  expect(results).toEqual(Array(4).fill([{ ...row, changeId: "1" }]));
});

test("text stays a parameter, also in an array and in a fragment inside the builder", async () => {
  const patterns = ["a,b", '"}', "\\", "NULL", "'; drop table x; --"];
  await sql.insert(handlers).values({ name: patterns[4], source: "s", patterns });
  const update = sql.update(handlers).set({ source: fragment`${handlers.source} || ${"$1"}` });
  expect((await update.where(db.isAnyOf(handlers.name, patterns))).count).toBe(1);
  expect(await sql.select(db.pick(handlers, "source", "patterns")).from(handlers)).toEqual([
    { source: "s$1", patterns },
  ]);
});

test("only a single word can be written into a statement as a state", () => {
  expect(() => db.isIn(r.state, "dead') or ('a' = 'a")).toThrow("single word");
});

test("an alias names the same table in both, and given rows take their columns' types", async () => {
  const types = { eventId: runs.eventId, handler: runs.handler };
  const given = db.rowsAs("given", [{ eventId: "9007199254740993", handler: "h" }], types, { numbered: true });
  await sql`${db.insertSelect(runs, { eventId: given.eventId, handler: given.handler, attempts: given.place })} from ${given}`;
  await sql`update ${r} set ${db.assignments(runs, { state: "dead", error: undefined })} where ${r.handler} = 'h'`;
  const dead = sql
    .select(db.pick(r, "eventId", "attempts"))
    .from(r)
    .where(db.isIn(r.state, "dead"));
  const expected = [{ eventId: "9007199254740993", attempts: 1 }];
  expect(
    await sql.transaction((tx) => tx`select ${fields(db.pick(r, "eventId", "attempts"))} from (${dead}) r`),
  ).toEqual(expected);
  expect(await dead).toEqual(expected);
});

test("Postgres refuses an unknown state, and the builder's error quotes no parameter", async () => {
  const error = await sql
    .insert(runs)
    .values({ eventId: "1", handler: "a payload", state: "lost" })
    .catch((e) => e);
  expect(db.sqlState(error)).toBe("23514");
  expect(`${error.message} ${error.stack}`).not.toContain("a payload");
});
