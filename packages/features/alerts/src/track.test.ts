import { expect, test } from "vitest";
import { emptyState } from "./state.ts";
import { track } from "./track.ts";

const CHECK_SECONDS = 5;
const HOUR_SECONDS = 3600;
const condition = { code: "dead_runs", about: "crm", confirmMs: 0 };

/** Returns the messages' types for a condition that is present in the seconds that `isPresent` picks. */
function messagesOver(totalSeconds, isPresent) {
  let { tracking } = emptyState();
  const types = [];
  for (let second = 0; second < totalSeconds; second += CHECK_SECONDS) {
    const observation = { conditions: isPresent(second) ? [condition] : [], hidden: [] };
    const result = track(tracking, observation, second * 1000, { deployment: "one" });
    tracking = result.tracking;
    types.push(...result.transitions.map(({ type }) => type));
  }
  return { types, tracking };
}

test.each([10, 30, 60, 600, 1800, 3600])(
  "a condition that returns every %i s for a day gives at most 8 messages",
  (period) => {
    const flaps = (second) => second < 24 * HOUR_SECONDS && second % period < period / 2;
    const { types, tracking } = messagesOver(28 * HOUR_SECONDS, flaps);
    expect(types.join(" ")).toMatch(/^(started resolved ?){1,4}$/);
    expect(tracking.byKey).toEqual({});
  },
);

test("troubles that are hours apart are each reported", () => {
  const { types } = messagesOver(15 * HOUR_SECONDS, (second) => second % (3 * HOUR_SECONDS) < 60);
  expect(types.join(" ")).toMatch(/^(started resolved ?){5}$/);
});
