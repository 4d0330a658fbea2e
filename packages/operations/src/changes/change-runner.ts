// Runs changes in the background, so that a proxy's timeout or a closed tab cannot interrupt one. Each batch commits
// together with the audit record and its position, so a change whose process dies can continue where it stopped.

import { settlesWithin } from "@hookwell/service";
import { auditBatch, closeAudit, type Progress } from "../audit.ts";
import { asOperationError, OperationError, UNEXPECTED_ERROR } from "../operation-error.ts";
import type { Parts } from "../parts.ts";
import { readPreview, readTargets } from "../previews.ts";
import type { Batch, ChangeKind, TargetProgress, Work } from "./change-kind.ts";
import type { Content } from "./previews.ts";

/** How long a request waits for its change, so that a short change is answered with its result. */
const WAIT_MS = 1000;

type EachBatch = Work<unknown, never>["eachBatch"];

const END: Progress<{ batch: number }> = { done: 0, counts: {} };

function batchesOf(previewId: string, batch: Batch<{ batch: number }>): EachBatch {
  return async (work) => {
    for (let more = true; more; ) {
      const result = await batch(async (tx, position): Promise<TargetProgress & typeof END> => {
        // A change without targets has no position.
        const items = position && (await readTargets(tx, previewId, position.batch));
        if (!items) return END;
        return { done: items.length, ...(await work(tx, items)), position: { batch: position.batch + 1 } };
      });
      result.afterCommit?.();
      more = result !== END;
    }
  };
}

export class ChangeRunner {
  readonly #parts: Parts;
  readonly #underWay = new Map<string, Promise<void>>();
  #stopping = false;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  batchOf<Position>(id: string): Batch<Position> {
    return (work) => {
      if (this.#stopping) throw new OperationError("unavailable", "Admin was stopped.");
      return auditBatch(this.#parts.sql, id, work);
    };
  }

  /** Starts or continues a confirmed change, unless this process is running it already, and waits briefly for its end. */
  async run(kind: ChangeKind, id: string): Promise<void> {
    const running = this.#underWay.get(id) ?? this.#apply(kind, id).finally(() => this.#underWay.delete(id));
    this.#underWay.set(id, running);
    await settlesWithin(WAIT_MS, running);
  }

  async #apply(kind: ChangeKind, id: string): Promise<void> {
    const { sql, log } = this.#parts;
    try {
      const stored = await readPreview<Content>(sql, { changeId: id });
      // Another admin has just finished it.
      if (!stored?.content) return;
      const eachBatch = batchesOf(stored.id, this.batchOf(id));
      const work = { id, terms: stored.content.terms, batch: this.batchOf<object>(id), eachBatch };
      await closeAudit(sql, id, "done", await kind.apply(this.#parts, work));
    } catch (error) {
      log?.warn({ error, change: id, action: kind.action }, "change interrupted");
      const cause = asOperationError(error)?.message ?? UNEXPECTED_ERROR;
      // If this fails too, the change is shown as interrupted after a minute without progress.
      await closeAudit(sql, id, "interrupted", [cause]).catch(() => {});
    }
  }

  async close(): Promise<void> {
    this.#stopping = true;
    await settlesWithin(5000, Promise.all(this.#underWay.values()));
  }
}
