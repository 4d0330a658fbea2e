import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { at, openStore } from "./store.ts";

const cleanUps = [];
afterAll(async () => {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
});
const { sql, addSource, erase } = await openStore((stop) => cleanUps.push(stop));

const order = (id, status, second, more) => ({ id, status, changedAt: at(second), ...more });

/** A provider that reads an order, with `changes` laid over it. If they are false, the event has no entity. */
const reading = (changes = () => ({}), parts = {}) => ({
  entity({ payload }) {
    const changed = changes(payload);
    return changed ? { kind: "order", ...payload, ...changed } : undefined;
  },
  ...parts,
});
const PLAIN = reading();
const SCOPED = reading(({ account }) => ({ scope: account }));
const NOTHING = { latest: [], every: 0 };

/** A source whose events have been handled, and that reads with `today` from now on. */
async function corrected(before, payloads, today, options) {
  const site = await addSource(before);
  for (const payload of payloads) {
    await site.send([payload]);
    await site.work();
  }
  site.readWith(today, options);
  return site;
}

describe("a correction", () => {
  const IGNORES_EXPIRY = reading(({ status }) => status !== "expired" && {});
  test.each([
    {
      name: "an entity function that was missing",
      before: {},
      today: PLAIN,
      payloads: [order("a", "open", 1), order("a", "paid", 3), order("a", "sent", 2), order("b", "open", 1)],
      entities: ["a paid", "b open"],
      runs: ["a paid", "b open"],
    },
    {
      name: "a status that only another field tells",
      today: reading(({ deleted }) => (deleted ? { status: "deleted" } : {})),
      payloads: [order("a", "draft", 1), order("a", "draft", 2, { deleted: true }), order("b", "open", 1)],
      entities: ["a deleted", "b open"],
      runs: ["a deleted"],
    },
    {
      name: "an event that is not a state",
      today: IGNORES_EXPIRY,
      payloads: [order("a", "expired", 3), order("a", "captured", 2), order("a", "open", 1), order("b", "expired", 1)],
      entities: ["a captured"],
      runs: ["a captured"],
    },
    {
      name: "a scope, where one account hid another",
      today: SCOPED,
      payloads: [
        order("gold", "seen", 1, { account: "C" }),
        order("gold", "on", 5, { account: "B" }),
        order("gold", "off", 2, { account: "A" }),
      ],
      entities: ["A/gold off", "B/gold on", "C/gold seen"],
      runs: ["A/gold off"],
    },
    {
      name: "ids that were one thing",
      today: reading(({ id }) => ({ id: id.split(":")[0] })),
      payloads: [order("bk:1", "cancelled", 2), order("bk:0", "accepted", 1)],
      entities: ["bk cancelled"],
      runs: ["bk cancelled"],
    },
    {
      name: "a wrong time",
      today: reading(({ real }) => ({ changedAt: at(real) })),
      payloads: [
        order("a", "paid", 1, { real: 5 }),
        order("a", "open", 9, { real: 4 }),
        order("b", "x", 1, { real: 2 }),
      ],
      entities: ["a paid", "b x"],
      runs: ["a paid"],
    },
    {
      name: "a rank that settles a tie",
      today: reading(undefined, { rank: ({ payload }) => Number(payload.status === "paid") }),
      payloads: [order("a", "paid", 1), order("a", "open", 1)],
      entities: ["a paid"],
      runs: ["a paid"],
    },
    {
      name: "a type that was not read",
      before: reading(() => false),
      today: {
        type: () => "order.paid",
        entity: (event) => (event.type === "order.paid" ? PLAIN.entity(event) : undefined),
      },
      payloads: [order("a", "paid", 1)],
      entities: ["a paid"],
      runs: ["a paid"],
    },
    {
      name: "tenants that were one",
      today: PLAIN,
      options: { tenants: { from: ({ payload }) => payload.account } },
      payloads: [order("a", "paid", 2, { account: "t1" }), order("a", "open", 1, { account: "t2" })],
      entities: ["t1/a paid", "t2/a open"],
      runs: ["t2/a open"],
    },
  ])("$name", async ({ before = PLAIN, today, options, payloads, entities, runs }) => {
    const site = await corrected(before, payloads, today, options);
    expect(await site.reindex()).toBeGreaterThan(0);
    expect(await site.entities()).toEqual(entities);
    expect(await site.work()).toEqual({ latest: runs, every: 0 });
    expect(await site.reindex()).toBe(0);
  });

  test("settles a tie by the payloads, and does not reopen it once the winner is erased", async () => {
    const revision = ({ payload: { status, was } }) => ({ object: { status }, previous: was && { status: was } });
    const payloads = [order("a", "paid", 1, { was: "open", person: "di" }), order("a", "open", 1, { person: "ed" })];
    const site = await corrected(PLAIN, payloads, { ...PLAIN, revision, subject: ({ payload }) => payload.person });
    await site.reindex();
    expect([await site.entities(), (await site.work()).latest]).toEqual([["a paid"], ["a paid"]]);
    await erase("di");
    expect([await site.reindex(), await site.entities()]).toEqual([0, ["a unknown"]]);
  });

  test("keeps tenants apart", async () => {
    const site = await addSource({});
    await site.send([order("a", "paid", 2)], "t1");
    await site.send([order("a", "open", 1)], "t2");
    await site.work();
    site.readWith(PLAIN);
    await site.reindex();
    expect(await site.work()).toEqual({ latest: ["t1/a paid", "t2/a open"], every: 0 });
  });

  test("leaves a waiting run to a renamed entity, and supersedes one for a state that was wrong", async () => {
    const site = await addSource(PLAIN);
    await site.send([order("a", "open", 1, { account: "A" }), order("b", "expired", 1)]);
    site.readWith(reading(({ status, account }) => status !== "expired" && { scope: account }));
    await site.reindex();
    expect(await site.work()).toEqual({ latest: ["A/a open"], every: 2 });
  });

  test("that throws changes nothing", async () => {
    const site = await corrected(
      PLAIN,
      [order("a", "paid", 2), order("a", "open", 1)],
      reading(({ no }) => no.such),
    );
    expect(await site.reindex()).toBe(0);
    expect(await site.entities()).toEqual(["a paid"]);
  });
});

describe("an event without its body", () => {
  test("is not replaced by an older one when the winner stops counting", async () => {
    const payloads = [order("a", "captured", 2), order("a", "expired", 3), order("a", "open", 1)];
    const site = await corrected(
      PLAIN,
      payloads,
      reading(({ status }) => status !== "expired" && {}),
    );
    await site.prune(1);
    await site.reindex();
    expect([await site.entities(), await site.work()]).toEqual([["a captured"], NOTHING]);
  });

  test("does not win because the winner's time was corrected", async () => {
    const payloads = [order("a", "open", 8), order("a", "paid", 9, { real: 5 })];
    const site = await corrected(
      PLAIN,
      payloads,
      reading(({ real }) => ({ changedAt: at(real) })),
    );
    await site.prune(1);
    await site.reindex();
    expect([await site.entities(), await site.work()]).toEqual([["a paid"], NOTHING]);
  });

  test("leaves the status unknown for an entity that it may have belonged to", async () => {
    const payloads = [
      order("gold", "off", 5, { account: "B" }),
      order("gold", "on", 9, { account: "A" }),
      order("gold", "trial", 3, { account: "B" }),
    ];
    const site = await corrected(PLAIN, payloads, SCOPED);
    await site.prune(1);
    await site.reindex();
    await site.send([order("gold", "late", 4, { account: "B" })]);
    expect([await site.entities(), (await site.work()).latest]).toEqual([["A/gold on", "B/gold unknown"], []]);
    expect(await site.reindex()).toBe(0);
  });
});

describe("erased data", () => {
  const subject = ({ payload }) => payload.person;

  test("does not come back, and an older status does not take its place", async () => {
    const payloads = [
      order("a", "declined", 2, { person: "ann" }),
      order("a", "open", 1, { person: "bo", account: "A" }),
    ];
    const site = await corrected({ ...PLAIN, subject }, payloads, { ...SCOPED, subject });
    await erase("ann");
    await site.reindex();
    expect([await site.entities(), await site.work()]).toEqual([["A/a unknown", "a unknown"], NOTHING]);
  });

  test("includes what a new subject option finds, even halfway through the reindex", async () => {
    const site = await corrected({}, [order("a", "secret", 1, { person: "cy" }), order("b", "open", 1)], {
      ...PLAIN,
      subject,
    });
    const [{ id }] = await sql`select id from hookwell_private.events where source = ${site.name} and key = '1'`;
    await site.reindex((pass) => pass === "scan" && erase("cy", [id]));
    expect([await site.entities(), (await site.work()).latest]).toEqual([["b open"], ["b open"]]);
    expect(await sql`select from hookwell_private.dispatches where status = 'secret' or subject = 'cy'`).toHaveLength(
      0,
    );
  });
});

describe("over many batches", () => {
  const READINGS = {
    none: {},
    plain: PLAIN,
    scoped: SCOPED,
    merged: reading(({ id }) => ({ id: id % 7 })),
    shifted: reading(({ id, real }) => ({ id: (id + 1) % 30, changedAt: at(real) })),
    filtered: reading(({ status, account }) => status !== "s0" && { status: status + account }),
  };
  // Order 0 has more events than fit in a batch.
  const payloads = (seed, numRuns) =>
    fc
      .sample(fc.noBias(fc.tuple(fc.nat(59), fc.nat(3), fc.nat(400), fc.nat(400), fc.nat(2))), { seed, numRuns })
      .map(([id, status, second, real, account]) =>
        order(id < 30 ? id : 0, `s${status}`, second, { real, account: `A${account}` }),
      );

  async function fromScratch(today, all) {
    const site = await addSource(READINGS[today]);
    await site.send(all);
    return site.entities();
  }
  const PAIRS = [
    ["none", "plain"],
    ["plain", "scoped"],
    ["scoped", "merged"],
    ["plain", "shifted"],
    ["merged", "filtered"],
  ];

  test.each(PAIRS)("from %s to %s, handlers see only final states, each once", async (before, today) => {
    const all = payloads(before.length, 1100);
    const site = await addSource(READINGS[before]);
    await site.send(all);
    await site.work();
    site.readWith(READINGS[today]);
    const seen = [];
    await site.reindex(async () => seen.push(...(await site.work()).latest));

    const expected = await fromScratch(today, all);
    expect(await site.entities()).toEqual(expected);
    expect(seen.length).toBeGreaterThan(0);
    expect(expected.map((line) => line.replace(" (conflict)", ""))).toEqual(expect.arrayContaining(seen));
    expect(new Set(seen).size).toBe(seen.length);
    expect(await site.reindex()).toBe(0);
  });

  test.each(PAIRS)("from %s to %s, with events dispatched meanwhile, the end is the same", async (before, today) => {
    const all = payloads(today.length + 10, 800);
    const site = await addSource(READINGS[before]);
    await site.send(all.slice(0, 700));
    site.readWith(READINGS[today]);
    async function sendTheRest() {
      for (let from = 700; from < all.length; from += 5) await site.send(all.slice(from, from + 5));
    }
    await Promise.all([site.reindex(), sendTheRest()]);
    expect(await site.entities()).toEqual(await fromScratch(today, all));
  });
});
