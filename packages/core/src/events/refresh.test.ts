import fc from "fast-check";
import { expect, test } from "vitest";
import { advanceEntity } from "./ordering.ts";
import { judgeAnswer } from "./refresh.ts";

const source = { options: {}, provider: { provisionalStatuses: ["expired"] } };
const name = { tenant: "", kind: "verification", scope: "", id: "v1" };
const START_MS = Date.UTC(2026, 0, 1);
const ns = (ms) => BigInt(ms) * 1_000_000n;
const stateAt = (ms, rest) => ({
  ...{ eventId: "1", eventKey: "a", status: "processing", changedAtNs: ns(ms), rank: 0, conflict: false, version: 1 },
  ...rest,
});
const judge = (state, answer, asked = state) =>
  judgeAnswer(source, name, { asked, current: state }, { status: "approved", askedAtMs: START_MS, ...answer });

test("a refresh has the vendor's time, or else the earliest time that is safe", () => {
  const old = stateAt(START_MS - 60_000);
  expect(judge(old, { changedAtNs: ns(START_MS - 30_000) }).changedAtNs).toBe(ns(START_MS - 30_000));
  expect(judge(old).changedAtNs).toBe(ns(START_MS - 5000));
  expect(judge(stateAt(START_MS - 1000)).changedAtNs).toBe(ns(START_MS - 1000) + 1000n);
  for (const unusable of [0n, ns(START_MS + 48 * 3_600_000)]) {
    expect(judge(old, { changedAtNs: unusable }).changedAtNs).toBe(ns(START_MS - 5000));
  }
});

test("an answer is stored only if it is news, and the entity has not changed meanwhile", () => {
  const state = stateAt(START_MS - 60_000);
  expect(judge(state, { status: "processing" })).toBe("unchanged");
  expect(judge({ ...state, conflict: true }, { status: "processing" })).toMatchObject({ status: "processing" });
  expect(judge(state, { changedAtNs: state.changedAtNs })).toBe("outdated");
  expect(judge(state, { status: "expired" })).toBe("outdated");
  expect(judge({ ...state, version: 2 }, {}, state)).toBe("overtaken");
  expect(judge({ ...state, status: null }, {}, state)).toBe("overtaken");
});

// The vendor changes an entity a few times. Each webhook is late by any amount or is lost, and Hookwell asks the API at
// any moment. The vendor's clock is up to 4 s behind ours, and its times may be cut to whole seconds.
const histories = fc.record({
  changes: fc.array(
    fc.record({
      gapMs: fc.integer({ min: 1, max: 8000 }),
      lateMs: fc.option(fc.nat(20_000), { nil: undefined, freq: 3 }),
      rank: fc.integer({ min: -2, max: 2 }),
    }),
    { minLength: 2, maxLength: 6 },
  ),
  requests: fc.array(fc.record({ atMs: fc.nat(50_000), takesMs: fc.nat(9000) }), { minLength: 1, maxLength: 5 }),
  clockBehindMs: fc.nat(4000),
  inWholeSeconds: fc.boolean(),
  apiHasTime: fc.boolean(),
});

/** Plays a history. An entity's status is the number of the change that it shows. Returns a record of each step. */
function play({ changes, requests, clockBehindMs, inWholeSeconds, apiHasTime }) {
  let atMs = START_MS;
  const truth = changes.map(({ gapMs, lateMs, rank }, number) => {
    // Two changes with the same time are a tie between real events, which ordering.test.ts covers.
    atMs += gapMs + (inWholeSeconds ? 1000 : 0);
    const vendorMs = atMs - clockBehindMs;
    const changedAtNs = ns(inWholeSeconds ? vendorMs - (vendorMs % 1000) : vendorMs);
    return { number, atMs, lateMs, event: { eventId: `e${number}`, eventKey: `e${number}`, changedAtNs, rank } };
  });

  let state;
  const log = [];
  const marginStarts = new Map(requests.map(({ atMs }, index) => [`r${index}`, ns(START_MS + atMs - 5000)]));
  const apply = (candidate, by) => {
    const before = state ? Number(state.status) : -1;
    // Without the vendor's time, nobody can tell whether an event this close to the request came before the answer.
    const isInDoubt = !apiHasTime && by === "event" && candidate.changedAtNs >= marginStarts.get(state?.eventId);
    state = advanceEntity(state, candidate).state;
    const [offered, shown] = [Number(candidate.status), Number(state.status)];
    log.push({ by, before, offered, shown, isInDoubt, conflict: state.conflict });
  };
  const steps = truth
    .filter(({ lateMs }) => lateMs !== undefined)
    .map(({ number, atMs, lateMs, event }) => [atMs + lateMs, () => apply({ ...event, status: `${number}` }, "event")]);
  for (const [index, request] of requests.entries()) {
    const askedAtMs = START_MS + request.atMs;
    const read = truth.findLast((change) => change.atMs <= askedAtMs);
    let asked;
    const store = () => {
      if (!asked) return;
      const answer = {
        status: `${read.number}`,
        changedAtNs: apiHasTime ? read.event.changedAtNs : undefined,
        askedAtMs,
      };
      const update = judgeAnswer(source, name, { asked, current: state }, answer);
      // Its key is greater than any event's, so that the key would decide a tie in its favour.
      if (typeof update !== "string") apply({ ...update, eventId: `r${index}`, eventKey: `r${index}` }, "refresh");
    };
    steps.push([askedAtMs + 0.1, () => (asked = state)], [askedAtMs + request.takesMs + 0.2, store]);
  }
  for (const [, step] of steps.sort(([one], [other]) => one - other)) step();
  return log;
}

test("with refreshes at any moment, a real later event always wins and a refresh never takes the entity backwards", () => {
  let winsOverRefresh = 0;
  const holds = fc.property(histories, (history) => {
    let lastBy;
    for (const { by, before, offered, shown, isInDoubt, conflict } of play(history)) {
      if (by === "event" && offered > before && lastBy === "refresh") winsOverRefresh++;
      if (offered > before || !isInDoubt) expect(shown).toBe(Math.max(before, offered));
      expect(conflict).toBe(false);
      lastBy = by;
    }
  });
  fc.assert(holds, { seed: 3, numRuns: 3000 });
  expect(winsOverRefresh).toBeGreaterThan(100);
});
