import { expect, test } from "vitest";
import { GuessLimit } from "./guess-limit.ts";

const caller = (peer) => ({ peer: String(peer), client: "" });

test("the limit lifts after a minute", () => {
  const limit = new GuessLimit();
  for (let tries = 0; tries < 10; tries++) limit.countWrong(caller("a"), 0);
  expect([1000, 60_000].map((nowMs) => limit.secondsToWait(caller("a"), nowMs))).toEqual([59, 0]);
});

test("past a bound, new peers share one allowance instead of taking more memory", () => {
  const limit = new GuessLimit();
  for (let peer = 0; peer < 6000; peer++) limit.countWrong(caller(peer), 0);
  expect([0, "new"].map((peer) => limit.secondsToWait(caller(peer), 0))).toEqual([0, 60]);
});
