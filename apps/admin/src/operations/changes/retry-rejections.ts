import { setTimeout as sleep } from "node:timers/promises";
import * as db from "@hookwell/db";
import { OperationError, parseInput } from "../operation-error.ts";
import { type Parts, requireSource } from "../parts.ts";
import { type RetryRequest, retryRequest } from "../schemas/changes.ts";
import { counted } from "../words.ts";
import type { Plan } from "./changes.ts";

/** Ingest looks about once a second. */
const PATIENCE_MS = 10_000;

const NO_INGEST = "No ingest has taken the rest. They stay marked, and are retried as soon as one runs.";
const REFUSED = "Those refused again are still kept. `hookwell rejections explain <id>` looks for the cause.";

/** Counts the retries that ingest has settled, and gives the ids of the others. */
async function collect(tx: db.Queryable, ids: readonly string[]) {
  const rows = await db.readRetryStates(tx, ids);
  const having = (...states: unknown[]) => rows.filter((row) => states.includes(row.retryState)).map((row) => row.id);
  const waiting = having("requested", "checking");
  const counts = {
    accepted: having("accepted").length,
    duplicate: having("duplicate").length,
    refused: having("refused").length,
  };
  return { done: ids.length - waiting.length, counts, waiting };
}

/** Admin only marks rejections. Ingest verifies them again, and this reports what it found. */
export async function planRetry({ sql, config }: Parts, input: RetryRequest): Promise<Plan> {
  const source = requireSource(config, parseInput(retryRequest, input).source).name;
  const { retryable, other } = await db.countRejections(sql, source);
  const notes =
    other > 0
      ? [
          `${counted(other, "other")} failed on more than the signature, or had too large a body to keep, and cannot be retried.`,
        ]
      : [];
  return {
    action: "retry",
    request: { source },
    preview: {
      count: retryable,
      summary: `Verify ${counted(retryable, "rejection")} of ${source} again, with the secrets that ingest has now.`,
      counts: {},
      notes,
    },
    async run(batch) {
      let waiting = await db.requestRetries(sql, source);
      let refused = 0;
      for (let giveUpAt = Date.now() + PATIENCE_MS; waiting.length > 0; ) {
        if (Date.now() > giveUpAt) throw new OperationError("unavailable", NO_INGEST);
        await sleep(200);
        const settled = await batch((tx) => collect(tx, waiting));
        if (settled.done > 0) giveUpAt = Date.now() + PATIENCE_MS;
        refused += settled.counts.refused;
        waiting = settled.waiting;
      }
      return refused > 0 ? [REFUSED, ...notes] : notes;
    },
  };
}
