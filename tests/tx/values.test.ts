import { eq, inArray } from "drizzle-orm";
import { bigint, date, integer, jsonb, numeric, pgEnum, pgTable, text, timestamp } from "drizzle-orm/pg-core";
import { sql } from "hookwell";
import { expect, test } from "vitest";
import { useDatabase } from "./attempt.ts";

const site = useDatabase();
const { attempt } = site;

const write = (value) => attempt((tx) => tx.execute(sql`insert into cell (value) values (${value})`));

async function makeCell(type) {
  await site.sql.unsafe(`drop table if exists cell; create table cell (value ${type})`);
}

async function stored() {
  const [, rows] = await site.sql.batch([
    site.sql`select set_config('timezone', 'UTC', true)`,
    site.sql`select value::text from cell`.values(),
  ]);
  return rows.flat();
}

const INSTANT = new Date("2026-03-04T05:06:07.089Z");

class Money {
  toString = () => "12.50";
  toJSON = () => ({ cents: 1250 });
}

class Address {
  city = "Lagos";
}

test.each([
  ["real", "numeric", 1234567.89, "1234567.89"],
  ["integer", "text", "007", "007"],
  ["timestamp", "timestamptz", "2026-01-01T12:00:00+02:00", "2026-01-01 10:00:00+00"],
  ["date", "timestamptz", INSTANT, "2026-03-04 05:06:07.089+00"],
  ["jsonb", "json", { b: 1, a: 2 }, '{"b":1,"a":2}'],
])(
  "after a column changes from %s to %s, the same statement stores the value as sent",
  async (from, to, value, text) => {
    await makeCell(from);
    for (let n = 0; n < 7; n++) expect(await write(value)).toMatchObject({ state: "done" });
    await site.sql.unsafe(`delete from cell; alter table cell alter value type ${to} using value::text::${to}`);
    expect(await write(value)).toMatchObject({ state: "done" });
    expect(await stored()).toEqual([text]);
  },
);

test("a query that Drizzle was told to prepare follows the table too", async () => {
  await makeCell("real");
  const cell = pgTable("cell", { value: numeric() });
  const handler = async (tx) => {
    const insert = tx
      .insert(cell)
      .values({ value: sql.placeholder("value") })
      .prepare("insert_cell");
    await insert.execute({ value: "1234567.89" });
    return [...(await tx.execute(sql`delete from cell where true <> ${false} returning *`))];
  };
  await attempt(handler);
  await site.sql`alter table cell alter value type numeric, add extra int default 1`;
  expect(await attempt(handler)).toMatchObject({ state: "done", result: [{ value: "1234567.89", extra: 1 }] });
});

test.each([
  ["timestamptz", INSTANT, "2026-03-04 05:06:07.089+00"],
  ["timestamp", INSTANT, "2026-03-04 05:06:07.089"],
  ["date", INSTANT, "2026-03-04"],
  ["text", INSTANT, "2026-03-04T05:06:07.089Z"],
  ["timestamptz", "2026-03-04T05:06:07.123456Z", "2026-03-04 05:06:07.123456+00"],
  ["timestamptz", { toISOString() {}, toString: () => "Wed", valueOf: () => +INSTANT }, "2026-03-04 05:06:07.089+00"],
  ["jsonb", { a: [1, null], at: INSTANT }, '{"a": [1, null], "at": "2026-03-04T05:06:07.089Z"}'],
  [
    "jsonb",
    { toString: "x", constructor: 1, queryChunks: [[1]] },
    '{"toString": "x", "constructor": 1, "queryChunks": [[1]]}',
  ],
  ["jsonb", '{"a":1}', '{"a": 1}'],
  ["jsonb", Buffer.from('{"é":1}'), '{"é": 1}'],
  ["jsonb", 5, "5"],
  ["jsonb", true, "true"],
  ["jsonb", new Money(), '{"cents": 1250}'],
  ["jsonb", new Address(), '{"city": "Lagos"}'],
  ["jsonb", sql.param([{ a: 1 }]), '[{"a": 1}]'],
  ["text", { a: 1 }, '{"a":1}'],
  ["text", new Address(), '{"city":"Lagos"}'],
  ["text", new URL("https://shop.example/a"), "https://shop.example/a"],
  ["text", Buffer.from("é"), "é"],
  ["text", false, "false"],
  ["text", "'; commit; -- \\ 💳", "'; commit; -- \\ 💳"],
  ["text", null, null],
  ["bytea", Buffer.from([0, 255]), "\\x00ff"],
  ["bytea", new Uint8Array([9, 0, 255]).subarray(1), "\\x00ff"],
  ["boolean", true, "true"],
  ["bigint", 9007199254740993n, "9007199254740993"],
  ["numeric", new Money(), "12.50"],
  ["numeric", 1e21, "1000000000000000000000"],
  ["text[]", sql.param(['a,"b"', null, "NULL"]), '{"a,\\"b\\"",NULL,"NULL"}'],
  ["numeric[]", sql.param([1.5, "2"]), "{1.5,2}"],
  ["timestamptz[]", sql.param([INSTANT]), '{"2026-03-04 05:06:07.089+00"}'],
])("a %s column stores %o", async (type, value, text) => {
  await makeCell(type);
  expect((await write(value)).error).toBeUndefined();
  expect(await stored()).toEqual([text]);
});

test.each([
  ["text", Promise.resolve("a"), /\$1 is a Promise. Await it/],
  ["text", () => "a", /\$1 is a function/],
  ["text", sql.param(undefined), /\$1 is undefined/],
  ["text", undefined, /gap for a value that is undefined/],
  ["text", "a\0b", /0x00/],
  ["timestamptz", new Date("soon"), /\$1 is an invalid Date/],
  ["jsonb", new Map([["a", 1]]), /\$1 is a Map/],
  ["jsonb", { customer: Promise.resolve(1) }, /of the type Promise/],
  ["jsonb", new Headers({ a: "1" }), /of the type Headers/],
  ["jsonb", new URLSearchParams("a=1"), /of the type URLSearchParams/],
  ["jsonb", { error: new Error("Declined.") }, /of the type Error/],
  ["jsonb", { total: 1n }, /BigInt/],
  ["jsonb", [], /sql\.param\(array\)/],
  ["jsonb", [5], /sql\.param\(array\)/],
  ["jsonb", [{ a: 1 }], /sql\.param\(array\)/],
  ["jsonb", [{ a: 1 }, { a: 2 }], /sql\.param\(array\)/],
  ["text", ["a"], /sql\.param\(array\)/],
  ["text[]", ["a", "b"], /sql\.param\(array\)/],
  ["integer", 1.5, /invalid input syntax for type integer/],
])("a %s column refuses %o, and the error names the mistake", async (type, value, message) => {
  await makeCell(type);
  expect(await write(value)).toMatchObject({ state: "running", error: expect.stringMatching(message) });
  expect(await stored()).toEqual([]);
});

test("an array is a list where SQL takes one, and any() says what it needs", async () => {
  const ask = async (query) => {
    const { result, error } = await attempt((tx) => tx.execute(query));
    return error ?? result.length;
  };
  expect(await ask(sql`select where 1 in ${[1]} and 2 in ${[1, 2]} and (1, 2) = ${[1, 2]} and 1 in (${[1]})`)).toBe(1);
  expect(await ask(sql`values ${[1]}, ${[2]}`)).toBe(2);
  expect(await ask(sql`select where 2 = any (${sql.param([1, 2])})`)).toBe(1);
  expect(await ask(sql`select where 2 = any (${[1, 2]})`)).toMatch(/sql\.param\(array\)/);
  expect(await ask(sql`select ${[1, 2]}::int[]`)).toMatch(/sql\.param\(array\)/);
});

test("a value where SQL allows none is not blamed on undefined", async () => {
  const { error } = await attempt((tx) => tx.execute(sql`set local app.tenant = ${"acme"}`));
  expect(error).toMatch(/set_config/);
  expect(error).not.toMatch(/undefined/);
});

test("the query builder writes and reads back each common column type", async () => {
  await site.sql.unsafe(`create type mood as enum ('ok'); create table wide
    (id bigint, mood mood, tags text[], counts int[], extra jsonb, word jsonb, at timestamptz, day date, amount numeric)`);
  const wide = pgTable("wide", {
    id: bigint({ mode: "bigint" }),
    mood: pgEnum("mood", ["ok"])(),
    tags: text().array(),
    counts: integer().array(),
    extra: jsonb(),
    word: jsonb(),
    at: timestamp({ withTimezone: true }),
    day: date(),
    amount: numeric(),
  });
  const row = { id: 2n ** 60n, mood: "ok", tags: ["a,b"], counts: [1], extra: [{ a: 1 }], word: "hi", at: INSTANT };
  Object.assign(row, { day: "2026-03-04", amount: "0.10" });
  const { result } = await attempt(async (tx) => {
    await tx.insert(wide).values({ ...row, amount: "0" });
    await tx
      .update(wide)
      .set({ amount: "0.10" })
      .where(inArray(wide.id, [row.id]));
    return tx.select().from(wide).where(eq(wide.at, INSTANT));
  });
  expect(result).toEqual([row]);
});
