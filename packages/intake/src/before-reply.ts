// An app's host may freeze or end the process as soon as it has replied. So a mounted intake writes what a delivery
// leaves behind before the reply. These writes use one connection at a time, which leaves another for commits.
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { batchCalls, settlesWithin } from "@hookwell/service";
import type { Outcome } from "./accept.ts";
import { Allowance } from "./allowance.ts";
import { COMMIT_DEADLINE_MS, type Commits } from "./commits.ts";

/** How long a reply waits for the writes. It waits less if the vendor may be about to give up. */
const WAIT_MS = { longest: 1000, shortest: 200 };

/** Anyone can cause a refusal, so a flood of them gets no more writes or log lines than in standalone ingest. */
const WRITES_FOR_STRANGERS = { burst: 10, perSecond: 2 };
const ALLOWANCE_CHECK_MS = 50;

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

  const allowance = new Allowance(WRITES_FOR_STRANGERS);
  let nextForStrangers: Promise<unknown> | undefined;

  async function writeWhenAllowed(): Promise<unknown> {
    await nextTurn();
    while (!allowance.take()) await sleep(ALLOWANCE_CHECK_MS);
    nextForStrangers = undefined;
    return writeInTurn(true);
  }

  function writeAfter(outcome: Outcome): Promise<unknown> {
    // A commit notes its duplicates in the turn after it.
    if ("ids" in outcome) return Promise.all([commits.followedUp(), nextTurn(false).then(writeInTurn)]);
    nextForStrangers ??= writeWhenAllowed();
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
