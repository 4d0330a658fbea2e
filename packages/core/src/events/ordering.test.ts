import fc from "fast-check";
import { expect, test } from "vitest";
import { advanceEntity } from "./ordering.ts";
import { planDispatch } from "./plan-dispatch.ts";
import { timeOfRank } from "./rank-times.ts";

// Few values of each, so that ties are the rule. The last two keys sort differently in UTF-8 and UTF-16.
const candidates = fc
  .uniqueArray(
    fc.record({
      eventKey: fc.constantFrom("a", "B", "ab", "10", "9", "é", "\uFF5E", "😀"),
      status: fc.constantFrom("approved", "declined", null),
      changedAtNs: fc.bigInt(1n, 3n),
      rank: fc.integer({ min: 0, max: 1 }),
    }),
    { selector: (candidate) => candidate.eventKey, minLength: 1 },
  )
  .map((list) => list.map((candidate) => ({ ...candidate, eventId: `id-${candidate.eventKey}` })));

const arrivals = candidates.chain((list) =>
  fc.subarray(list).chain((copies) => {
    const all = [...list, ...copies];
    return fc.shuffledSubarray(all, { minLength: all.length });
  }),
);

function expectedState(list) {
  const bytes = (candidate) => Buffer.from(candidate.eventKey).toString("hex");
  const [winner] = list.toSorted(
    (a, b) => Number(b.changedAtNs - a.changedAtNs) || b.rank - a.rank || (bytes(a) < bytes(b) ? 1 : -1),
  );
  const tied = list.filter(({ changedAtNs, rank }) => changedAtNs === winner.changedAtNs && rank === winner.rank);
  return { ...winner, conflict: new Set(tied.map(({ status }) => status)).size > 1 };
}

test("any order, with any duplicates and ties, ends in the same state", () => {
  const endsRight = fc.property(arrivals, (list) => {
    const state = list.reduce((current, candidate) => advanceEntity(current, candidate).state, undefined);
    expect(state).toMatchObject(expectedState(list));
  });
  fc.assert(endsRight, { seed: 1, numRuns: 2000 });
});

const shows = (object, previous = undefined) => ({ revision: { object, previous } });

// In each row the winner has the lesser key, unless the key decides.
test.each([
  ["newer", "older", { changedAtNs: 2n }, {}],
  ["replaced_provisional", "provisional", {}, { status: "expired", changedAtNs: 2n }],
  ["has_time", "has_only_rank", {}, { changedAtNs: timeOfRank(9) }],
  ["rank_won", "rank_lost", { changedAtNs: timeOfRank(2) }, { changedAtNs: timeOfRank(1) }],
  ["tie_payload_won", "tie_payload_lost", shows({ n: 2 }, { n: 1 }), shows({ n: 1 })],
  ["tie_payload_won", "tie_payload_lost", { rank: 1, ...shows({ n: 2 }, { n: 1 }) }, shows({ n: 1 })],
  ["tie_rank_won", "tie_rank_lost", { rank: 1 }, {}],
  ["tie_rank_won", "tie_rank_lost", { rank: 1, ...shows({ n: 2 }) }, shows({ n: 1 })],
  ["tie_key_won", "tie_key_lost", { eventKey: "c" }, {}],
  ["tie_key_won", "tie_key_lost", { eventKey: "c", ...shows({ n: 2 }) }, shows({ n: 1 })],
])("the reason names the rule that decided: %s, %s (%#)", (won, lost, winnerHas, loserHas) => {
  const usual = { status: "paid", changedAtNs: 1n, rank: 0, provisionalStatuses: ["expired"] };
  const winner = { ...usual, eventId: "1", eventKey: "a", ...winnerHas };
  const loser = { ...usual, eventId: "2", eventKey: "b", ...loserHas };
  const reasonOf = (first, second) => advanceEntity(advanceEntity(undefined, first).state, second).reason;
  expect([reasonOf(loser, winner), reasonOf(winner, loser)]).toEqual([won, lost]);
});

test("however events fall into batches, the last onLatest run is the winner's and has the final version", () => {
  const subscriptions = [{ handler: "latest", source: "s", patterns: [], entityKind: "k" }];
  const lastRunIsFinal = fc.property(arrivals, fc.integer({ min: 1, max: 5 }), (list, size) => {
    const events = list.map(({ eventId, eventKey, ...update }) => ({
      ...{ id: eventId, key: eventKey, type: "t", subject: null },
      observation: { kind: "update", update: { kind: "k", id: "e", ...update } },
    }));
    const held = { ref: "1", kind: "k", id: "e", state: undefined };
    const pending = [];
    while (events.length > 0) {
      const plan = planDispatch(events.splice(0, size), [held], subscriptions);
      held.state = plan.entities[0]?.state ?? held.state;
      pending.push(...plan.runs.filter((run) => run.state === "pending"));
    }
    expect(held.state).toMatchObject(expectedState(list));
    expect(pending.at(-1)).toMatchObject({ eventId: held.state.eventId, entity: { version: held.state.version } });
    expect(new Set(pending.map((run) => run.entity.version)).size).toBe(pending.length);
  });
  fc.assert(lastRunIsFinal, { seed: 2, numRuns: 1000 });
});
