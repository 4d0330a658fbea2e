// An app's host may freeze or end the process as soon as it has replied. So a mounted intake writes what a delivery
// leaves behind before the reply. These writes use one connection at a time, which leaves another for commits.
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { batchCalls, settlesWithin } from "@hookwell/service";
import type { Outcome } from "./accept.ts";
import { COMMIT_DEADLINE_MS, type Commits } from "./commits.ts";

/** How long a reply waits for the writes. It waits less if the vendor may be about to give up. */
const WAIT_MS = { longest: 1000, shortest: 200 };

/**
 * Anyone can cause a refusal. So after each write for refusals comes a rest, four times as long, and a flood keeps one
 * connection busy for only a fifth of the time. The longest rest leaves a reply time to wait for the next write.
 */
const REST = { factor: 4, longestMs: 500 };

type Write = () => Promise<unknown>;

export interface ReplyWriterParts {
  commits: Pick<Commits, "followedUp">;
  writeRejections: Write;
  otherWrites: readonly Write[];
  onError(error: unknown): void;
}

/** Neither of the functions that it returns can fail. */
export function createReplyWriter({ commits, writeRejections, otherWrites, onError }: ReplyWriterParts) {
  const writeInTurn = batchCalls({ maxWeight: Number.POSITIVE_INFINITY }, async (withRejections: boolean[]) => {
    if (withRejections.includes(true)) await writeRejections().catch(onError);
    for (const write of otherWrites) await write().catch(onError);
    return [];
  });

  let nextForStrangers: Promise<unknown> | undefined;
  /** Resolves with the time at which the rest after the last write for refusals ends. */
  let restEnds = Promise.resolve(0);

  async function writeAfterRest(): Promise<unknown> {
    await nextTurn();
    const restMs = (await restEnds) - performance.now();
    if (restMs > 0) await sleep(restMs);
    nextForStrangers = undefined;
    const startedAt = performance.now();
    restEnds = writeInTurn(true).then(() => {
      const now = performance.now();
      return now + Math.min((now - startedAt) * REST.factor, REST.longestMs);
    });
    return restEnds;
  }

  function writeAfter(outcome: Outcome): Promise<unknown> {
    // A commit notes its duplicates in the turn after it.
    if ("ids" in outcome) return Promise.all([commits.followedUp(), nextTurn(false).then(writeInTurn)]);
    nextForStrangers ??= writeAfterRest();
    return nextForStrangers;
  }

  return {
    writeAll: () => writeInTurn(true),
    async beforeReply(outcome: Outcome, elapsedMs: number): Promise<void> {
      // Postgres or this process is in trouble, and the vendor will send the delivery again.
      if (outcome.kind === "unavailable" && (outcome.cause === "not_stored" || outcome.cause === "full")) return;
      const waitMs = Math.min(Math.max(COMMIT_DEADLINE_MS - elapsedMs, WAIT_MS.shortest), WAIT_MS.longest);
      await settlesWithin(waitMs, writeAfter(outcome));
    },
  };
}
