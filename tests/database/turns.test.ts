import { once } from "node:events";
import * as db from "@hookwell/db";
import { afterAll, expect, test } from "vitest";
import { createStack, until } from "../harness/stack.ts";

const stack = await createStack({ config: "", backend: "postgres", cleanUp: afterAll });
const sql = db.openDatabase(stack.databaseUrl, { name: "test", connections: 8, timeoutSeconds: 60 });
afterAll(() => db.closeDatabase(sql));

const turnOf = (name, holder, leaseMs = 60_000) => ({ name, holder, leaseMs });
const take = async (...turn) => (await db.takeTurn(sql, turnOf(...turn))).length > 0;

test("one of many gets a turn, and the next starts only after the rest", async () => {
  const holders = ["a", "b", "c", "d", "e", "f"];
  for (const restMs of [0, 60_000]) {
    const taken = await Promise.all(holders.map((holder) => take("race", holder)));
    expect(taken.filter(Boolean)).toHaveLength(1);
    await db.endTurn(sql, turnOf("race", holders[taken.indexOf(true)]), restMs);
  }
  expect(await take("race", "late")).toBe(false);
  await db.shortenRest(sql, { name: "race" }, 0);
  expect(await take("race", "late")).toBe(true);
  await db.shortenRest(sql, { name: "race" }, 0);
  expect(await take("race", "later")).toBe(false);
});

test("a holder whose turn has passed to another changes nothing, and its work is aborted", async () => {
  const lost = turnOf("lost", "frozen", 0);
  await db.takeTurn(sql, lost);
  expect(await take("lost", "next")).toBe(true);
  expect(await db.renewTurn(sql, lost, "state")).toEqual([]);
  await db.endTurn(sql, lost, 0);
  expect(await db.readTurn(sql, lost)).toEqual([{ state: null, unheldSeconds: 0 }]);
  expect(await sql`select where ${db.hasTurn(lost)}`).toEqual([]);
  const holding = { sql, stopping: new AbortController().signal, onError: expect.unreachable };
  await db.holdTurn(holding, lost, (signal) => once(signal, "abort"));
});

test("an expired turn does not pass to another while its holder's write is uncommitted", async () => {
  const slow = turnOf("slow", "writer", 0);
  await db.takeTurn(sql, slow);
  let taking;
  await sql.transaction(async (tx) => {
    expect(await tx`select where ${db.hasTurn(slow)}`).toHaveLength(1);
    taking = take("slow", "next");
    const waiting = () =>
      stack.sql`select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`;
    await until(async () => (await waiting()).length > 0);
  });
  expect(await taking).toBe(true);
});
