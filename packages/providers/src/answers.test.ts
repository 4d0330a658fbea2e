// The rules for answers, against a model vendor on a simulated clock. tests/current-state has the same vendor on real servers.
import {
  advanceEntity,
  answerUpdate,
  candidateOf,
  doubtOfWebhook,
  judgeAnswer,
  needsAnswer,
  readAnswer,
  readEvent,
  timeOfRead,
} from "@hookwell/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { stripe } from "./stripe/stripe.ts";
import { toden } from "./toden.ts";

const START_MS = Date.UTC(2026, 0, 1);
const api = { key: "k" };

const VENDORS = {
  toden: {
    source: toden("kyc", { secrets: "s", api }),
    statuses: ["processing", "in_review", "approved"],
    raw: ({ status }, ownTime) => ({ verificationId: "v1", status, changedAt: ownTime }),
    type: () => "verification.status_updated",
    webhook: ({ status }, _, ms) => ({ verificationId: "v1", status, changedAt: new Date(ms).toISOString() }),
  },
  stripe: {
    source: stripe("billing", { secrets: "s", api }),
    statuses: ["active", "past_due", "unpaid"],
    raw: ({ status, seats }) => ({ object: "subscription", id: "sub_1", status, seats }),
    type: (before) => `customer.subscription.${before ? "updated" : "created"}`,
    webhook(state, before, ms) {
      const changed = ["status", "seats"].filter((field) => before && before[field] !== state[field]);
      const previous_attributes = Object.fromEntries(changed.map((field) => [field, before[field]]));
      return { created: Math.floor(ms / 1000), data: { object: this.raw(state), previous_attributes } };
    },
  },
};

const upTo = (...limits) => fc.oneof(...limits.map((max) => fc.nat({ max })));
const either = (max) => fc.integer({ min: -max, max });

const histories = fc.record({
  changes: fc.array(
    fc.record({
      afterMs: upTo(400, 5000, 120_000),
      step: fc.nat({ max: 2 }),
      lateMs: fc.option(upTo(500, 20_000, 3_600_000), { nil: undefined, freq: 3 }),
      key: fc.nat({ max: 9 }),
    }),
    { minLength: 1, maxLength: 5 },
  ),
  // Each read comes some time after one of the changes.
  reads: fc.array(fc.record({ change: fc.nat(), afterMs: upTo(1000, 20_000, 900_000), isListed: fc.boolean() }), {
    maxLength: 3,
  }),
  lagMs: upTo(0, 2000, 14_000),
  takesMs: upTo(50, 3000),
  inWholeSeconds: fc.boolean(),
  hasOwnTime: fc.boolean(),
  // A clock that the Date header shows may be far off. One that nothing shows may be off by less than a minute.
  clock: fc.oneof(
    fc.record({ hasDate: fc.constant(true), aheadMs: fc.oneof(either(2000), either(3_600_000)) }),
    fc.record({ hasDate: fc.constant(false), aheadMs: fc.oneof(either(2000), either(45_000)) }),
  ),
});

/** Plays a history. Hookwell's side follows dispatch and the refresh loop, with the state in memory. */
function play(vendor, { changes, reads, lagMs, takesMs, inWholeSeconds, hasOwnTime, clock }) {
  const { source, statuses } = vendor;
  const steps = [];
  const at = (ms, step) => steps.push({ ms, step });
  let [nowMs, state, check, requests, hasShownLast] = [START_MS, undefined, undefined, 0, false];
  const events = [];
  const truth = [];

  const history = () => ({
    state,
    recent: events.map((event) => ({ ...event, storedForMs: nowMs - event.storedAtMs })),
  });
  function apply(candidate, more) {
    const before = state;
    state = advanceEntity(state, candidate).state;
    if (state.version !== before?.version) state = { ...state, version: nowMs * 1000 };
    events.push({ ...candidate, ...more, storedAtMs: nowMs });
    return before;
  }
  function plan(inMs, isOwed = false) {
    if (inMs === undefined) return;
    const planned = { dueMs: Math.min(nowMs + inMs, check?.dueMs ?? Infinity), isOwed: isOwed || check?.isOwed };
    check = planned;
    at(planned.dueMs + 1, () => {
      if (check !== planned) return;
      check = undefined;
      if (planned.isOwed || needsAnswer(history())) read(false);
    });
  }
  function read(isListed) {
    requests++;
    const askedAtUs = nowMs * 1000;
    const servedMs = nowMs + takesMs / 2;
    const shown = truth.findLast((change) => change.atMs <= servedMs - lagMs) ?? truth[0];
    hasShownLast ||= shown === truth.at(-1);
    at(nowMs + takesMs + 1, () => {
      const date = clock.hasDate ? new Date(servedMs + clock.aheadMs).toUTCString() : undefined;
      const readAtNs = timeOfRead(date, nowMs);
      const raw = vendor.raw(shown, hasOwnTime ? new Date(shown.vendorMs).toISOString() : undefined);
      const facts = readAnswer(source, raw, Buffer.alloc(0), { changedAtNs: readAtNs });
      const judged = judgeAnswer({ ...facts, readAtNs, askedAtUs, isListed }, state && history());
      if (judged.outcome === "unchanged") state = { ...state, answeredAtNs: judged.changedAtNs };
      if (judged.outcome === "refreshed") {
        const event = { id: `answer ${events.length}`, key: "" };
        apply(candidateOf(event, answerUpdate(source, facts.name, judged)), {
          isAnswer: true,
          comparable: facts.comparable,
        });
      }
      plan(judged.askAgainInMs, ["overtaken", "outdated"].includes(judged.outcome));
    });
  }

  for (const [number, { afterMs, step, lateMs, key }] of changes.entries()) {
    const before = truth.at(-1);
    const atMs = (before?.atMs ?? START_MS) + afterMs + 1;
    const exactMs = atMs + clock.aheadMs;
    // A change that keeps the status changes another field.
    const status = statuses[(statuses.indexOf(before?.status ?? statuses[0]) + step) % statuses.length];
    const seats = step === 0 ? 1 - (before?.seats ?? 0) : (before?.seats ?? 0);
    const change = { atMs, status, seats, vendorMs: inWholeSeconds ? exactMs - (exactMs % 1000) : exactMs };
    truth.push(change);
    if (lateMs === undefined) continue;
    at(atMs + lateMs, () => {
      const body = Buffer.from(JSON.stringify(vendor.webhook(change, before, change.vendorMs)));
      const stored = { id: `webhook ${number}`, key: `${key} ${number}`, type: vendor.type(before), body, headers: {} };
      const { update } = readEvent(source, { ...stored, receivedAt: new Date(nowMs) }).observation;
      const candidate = candidateOf(stored, update);
      const earlier = apply(candidate, { isAnswer: false, comparable: update.revision?.object });
      plan(doubtOfWebhook(candidate, earlier, state));
      hasShownLast ||= change === truth.at(-1);
    });
  }
  for (const { change, afterMs, isListed } of reads)
    at(truth[change % truth.length].atMs + afterMs, () => read(isListed));

  while (steps.length > 0) {
    if (requests > 100) throw new Error("It never stops asking.");
    const next = steps.sort((one, other) => one.ms - other.ms).shift();
    nowMs = Math.ceil(next.ms);
    next.step();
  }
  const winner = events.find(({ eventId }) => eventId === state?.eventId);
  return { hasShownLast, state, winner, last: truth.at(-1), requests };
}

test("an object that differs on every read is asked about only a few times", () => {
  let links = 0;
  const vendor = { ...VENDORS.stripe, raw: (state) => ({ ...VENDORS.stripe.raw(state), link: links++ }) };
  const reads = [1000, 4000].map((afterMs) => ({ change: 0, afterMs }));
  const changes = [{ afterMs: 0, step: 0, lateMs: 0, key: 0 }];
  const { requests } = play(vendor, { changes, reads, lagMs: 0, takesMs: 10, clock: { hasDate: true, aheadMs: 0 } });
  expect(requests).toBeLessThanOrEqual(6);
});

test.each(Object.keys(VENDORS))(
  "%s: the entity ends in the vendor's state, once a webhook or a read has shown it",
  (name) => {
    let askedAgain = 0;
    const holds = fc.property(histories, (history) => {
      const { hasShownLast, state, winner, last, requests } = play(VENDORS[name], history);
      if (requests > history.reads.length) askedAgain++;
      if (!hasShownLast) return;
      expect({ status: state.status, conflict: state.conflict }).toEqual({ status: last.status, conflict: false });
      if (name === "stripe") expect(winner.comparable.seats).toBe(last.seats);
    });
    fc.assert(holds, { seed: 7, numRuns: 3000 });
    expect(askedAgain).toBeGreaterThan(500);
  },
);
