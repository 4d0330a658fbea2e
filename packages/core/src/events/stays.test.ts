import { expect, test } from "vitest";
import { nsFromMs } from "../instant.ts";
import { findStay } from "./stays.ts";

const NOON_MS = Date.parse("2027-01-01T12:00:00Z");

async function startOfStay(changedAtNs) {
  const event = { eventId: "1", status: "open", changedAtNs, receivedAtMs: NOON_MS + 60_000 };
  return (await findStay([event], { statuses: ["open"] })).beganAtMs;
}

test("a stay begins at its event's millisecond, and a finer time is rounded up so that no timer is early", async () => {
  for (let ms = NOON_MS; ms < NOON_MS + 1000; ms++) {
    expect(await startOfStay(nsFromMs(ms))).toBe(ms);
    expect(await startOfStay(nsFromMs(ms) + 1n)).toBe(ms + 1);
  }
});
