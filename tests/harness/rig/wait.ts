import { setTimeout as sleep } from "node:timers/promises";

export { sleep };

/** Waits for a fact and gives it, or gives undefined at the deadline. */
export async function until<Fact>(
  look: () => Fact | Promise<Fact>,
  { deadlineMs = 60_000, everyMs = 20 } = {},
): Promise<Fact | undefined> {
  for (const deadline = performance.now() + deadlineMs; performance.now() < deadline; await sleep(everyMs)) {
    const fact = await look();
    if (fact) return fact;
  }
  return undefined;
}

/** Undefined where the work has not ended by the deadline. */
export function within<Result>(deadlineMs: number, work: Promise<Result>): Promise<Result | undefined> {
  return Promise.race([work, sleep(deadlineMs, undefined, { ref: false })]);
}
