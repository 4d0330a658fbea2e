import { expect, test } from "vitest";
import { createFloodDetector } from "./flood-detector.ts";

test("only refusals past the hundredth in a second are a flood, and the next second starts afresh", () => {
  const isFlood = createFloodDetector();
  const firstSecond = Array.from({ length: 102 }, (_, index) => isFlood(5000 + index * 9));
  expect(firstSecond).toEqual([...Array(100).fill(false), true, true]);
  expect([isFlood(5999), isFlood(6000)]).toEqual([true, false]);
});
