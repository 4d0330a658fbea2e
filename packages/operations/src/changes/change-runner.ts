// Runs changes in the background, so that a proxy's timeout or a closed tab cannot interrupt one. Each batch commits
// together with the audit record and its position, so a change whose process dies can continue where it stopped.

import type { Queryable } from "@hookwell/db";
import { settlesWithin } from "@hookwell/service";
import { auditBatch, closeAudit, failAudit, type Progress, readAudit } from "../audit.ts";
import { asOperationError, OperationError, UNEXPECTED_ERROR } from "../operation-error.ts";
import type { Parts } from "../parts.ts";
import { readPreview, readTargets } from "../previews.ts";
import { type Batch, type ChangeKind, findRefusal, type TargetProgress, type Work } from "./change-kind.ts";
import type { Content } from "./previews.ts";

/** How long a request waits for its change, so that a short change is answered with its result. */
const WAIT_MS = 1000;

type EachBatch = Work<unknown, never>["eachBatch"];

const END: Progress<{ batch: number }> = { done: 0, counts: {} };

/** What the preview said no longer holds, so nobody may finish the change. */
class OutdatedPreview extends Error {}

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

  batchOf<Position>(id: string, check?: (tx: Queryable) => Promise<void>): Batch<Position> {
    return (work) => {
      if (this.#stopping) throw new OperationError("unavailable", "Admin was stopped.");
      return auditBatch(this.#parts.sql, id, async (tx, position: Position) => {
        await check?.(tx);
        return work(tx, position);
      });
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
      const { terms } = stored.content;
      const check = async (tx: Queryable) => {
        if (!kind.check) return;
        // Another admin at the same change may have another config, and so may have refused.
        if ((await readAudit(tx, id))?.state === "failed") throw new OutdatedPreview();
        const refusal = await findRefusal(this.#parts, tx, kind, terms);
        if (refusal) throw new OutdatedPreview(refusal.message);
      };
      // A change may do some work before its first batch.
      if (kind.check) await sql.transaction(check);
      const eachBatch = batchesOf(stored.id, this.batchOf(id, check));
      const work = { id, terms, batch: this.batchOf<object>(id, check), eachBatch };
      await closeAudit(sql, id, "done", await kind.apply(this.#parts, work));
    } catch (error) {
      // If the record cannot be closed, the change is shown as interrupted after a minute without progress.
      if (error instanceof OutdatedPreview) return failAudit(sql, id, error.message).catch(() => {});
      log?.warn({ error, change: id, action: kind.action }, "change interrupted");
      const cause = asOperationError(error)?.message ?? UNEXPECTED_ERROR;
      await closeAudit(sql, id, "interrupted", [cause]).catch(() => {});
    }
  }

  async close(): Promise<void> {
    this.#stopping = true;
    await settlesWithin(5000, Promise.all(this.#underWay.values()));
  }
}
