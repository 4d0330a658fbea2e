import { expect, test } from "vitest";
import { BatchSize, isTooCostly, MAX_EVENTS } from "./batch-size.ts";

test.each([
  ["slow to read", (events) => ({ events, runs: events, readMs: events * 100 })],
  ["slow to write", (events) => ({ events, runs: events, readMs: 1, writeMs: events * 50 })],
  ["wanted by 500 handlers", (events) => ({ events, runs: events * 500, readMs: 1 })],
])("after events that are %s, the next batch is within the limits", (_, costOf) => {
  const size = new BatchSize();
  expect(isTooCostly(costOf(size.events))).toBe(true);
  size.observe(costOf(size.events));
  expect(isTooCostly(costOf(size.events))).toBe(false);
});

test("failures shrink the batch to one event, and cheap batches restore it", () => {
  const size = new BatchSize();
  for (let failure = 0; failure < 6; failure++) size.shrink();
  expect(size.events).toBe(1);
  expect(isTooCostly({ events: 1, runs: 1, readMs: 60_000 })).toBe(false);
  for (let batch = 0; batch < 10; batch++) size.observe({ events: size.events, runs: size.events, readMs: 1 });
  expect(size.events).toBe(MAX_EVENTS);
  size.observe({ events: 1, runs: 1, readMs: 5 });
  expect(size.events).toBe(MAX_EVENTS);
});
