import { counted } from "@hookwell/core";
import type { PageOptions } from "@hookwell/db";
import {
  type AuditRecord,
  closeAudit,
  listAudit,
  listUnfinished,
  readAudit,
  readPosition,
  reopenAudit,
} from "../audit.ts";
import { OperationError, parseId, parseInput } from "../operation-error.ts";
import { readPage } from "../paging.ts";
import type { Parts } from "../parts.ts";
import { readPreview } from "../previews.ts";
import { type Change, confirmation, hasEnded, type Preview, previewId, type SavedPreview } from "../schemas/changes.ts";
import type { Page } from "../schemas/common.ts";
import type { ChangeKind, Wording } from "./change-kind.ts";
import { ChangeRunner } from "./change-runner.ts";
import { type Content, confirmPreview, expiredPreview, makePreview } from "./previews.ts";

/** The records that the audit writes by itself. */
export const AUDIT_WORDINGS: Wording[] = [
  {
    action: "read",
    summarize: ({ event, rejection }) =>
      event ? `Read the content of event ${event}.` : `Read the headers of rejection ${rejection}.`,
  },
  { action: "finish", summarize: ({ change }) => `Continued change ${change}, which someone else had started.` },
];

const isChangeKind = (wording: Wording | undefined): wording is ChangeKind => "apply" in Object(wording);

/** Whether admin can finish a record of this kind. An export or import needs whoever has the file. */
export const canFinish = (wording: Wording | undefined): wording is ChangeKind =>
  isChangeKind(wording) && !wording.isImmediate;

const SETBACKS: Partial<Record<Change["state"], string>> = { interrupted: "Not finished.", failed: "Failed." };

/** A change that stopped before it had done anything gets no figures, because a zero would read as a result. */
function summarize(wording: Wording | undefined, { request, counts, state, done }: AuditRecord): string {
  const setback = SETBACKS[state];
  const { skipped = 0 } = counts;
  const sentences = [
    setback,
    (!setback || done > 0) && wording?.summarize(request, counts, state),
    skipped > 0 && `Skipped ${counted(skipped, "that", "that")} had changed since the preview.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

const noSuchChange = (id: string) => new OperationError("not_found", `No change has the id ${id}.`);

/** Previews, confirms, finishes and lists changes. `actor` is the name that the audit gives to the caller. */
export class Changes {
  readonly #parts: Parts;
  readonly #runner: ChangeRunner;
  readonly #byAction: ReadonlyMap<string, Wording>;

  constructor(parts: Parts, byAction: ReadonlyMap<string, Wording>) {
    this.#parts = parts;
    this.#runner = new ChangeRunner(parts);
    this.#byAction = byAction;
  }

  preview(kind: ChangeKind, request: unknown): Promise<Preview> {
    return makePreview(this.#parts, kind, request);
  }

  async start(actor: string, kind: ChangeKind, request: unknown): Promise<Change> {
    const { preview, ...fields } = parseInput(confirmation, request);
    // Update earlier changes first, because a new change may overwrite the results that they still have to read.
    await this.#followUnfinished(kind);
    // A request without a preview is counted and confirmed in one step.
    const previewId = preview ?? (await this.preview(kind, fields)).id;
    const input = preview && Object.keys(fields).length > 0 ? fields : undefined;
    const { id, isNew } = await confirmPreview(this.#parts, kind, { actor, previewId, input });
    if (isNew) await this.#runner.run(kind, id);
    else await this.#resume(actor, kind, await this.get(id));
    return this.get(id);
  }

  /** A running change may have just lost its process. If it has a position, running it here too is always safe. */
  async #resume(actor: string, kind: ChangeKind, { id, state }: Change): Promise<void> {
    const { sql } = this.#parts;
    const mayRun = state === "interrupted" || (state === "running" && (await readPosition(sql, id)));
    if (!mayRun) return;
    await reopenAudit(sql, id, actor);
    await this.#runner.run(kind, id);
  }

  async finish(actor: string, id: string): Promise<Change> {
    const change = await this.get(id);
    if (hasEnded(change)) return change;
    const kind = this.#byAction.get(change.action);
    if (!canFinish(kind) || !(await readPreview(this.#parts.sql, { changeId: id }))) {
      throw new OperationError(
        "conflict",
        "What this change counted is no longer kept. Ask for the same change again.",
      );
    }
    await this.#resume(actor, kind, change);
    return this.get(id);
  }

  async saved({ action }: ChangeKind, id: string): Promise<SavedPreview> {
    const stored = previewId.safeParse(id).success && (await readPreview<Content>(this.#parts.sql, { id }));
    if (!stored || stored.action !== action) throw expiredPreview();
    return stored.changeId === null ? { preview: stored.content?.shown } : { change: await this.get(stored.changeId) };
  }

  async #followUnfinished(...kinds: ChangeKind[]): Promise<void> {
    const { sql } = this.#parts;
    for (const kind of kinds) {
      for (const id of kind.follow ? await listUnfinished(sql, kind.action) : []) {
        const position = await readPosition<object>(sql, id);
        const notes = position && (await kind.follow?.(this.#parts, position, this.#runner.batchOf(id)));
        if (notes) await closeAudit(sql, id, "done", notes);
      }
    }
  }

  #present(stored: AuditRecord): Change {
    const { startedAt, updatedAt, ...record } = stored;
    return {
      ...record,
      summary: summarize(this.#byAction.get(record.action), stored),
      startedAt: startedAt.toISOString(),
      endedAt: record.state === "running" ? null : updatedAt.toISOString(),
    };
  }

  async list(query: Partial<PageOptions>): Promise<Page<Change>> {
    await this.#followUnfinished(...[...this.#byAction.values()].filter(isChangeKind));
    return readPage(
      query,
      (page) => listAudit(this.#parts.sql, page),
      (row) => row.id,
      (row) => this.#present(row),
    );
  }

  async get(id: string): Promise<Change> {
    const read = async () => {
      const record = await readAudit(this.#parts.sql, parseId(id, noSuchChange));
      if (!record) throw noSuchChange(id);
      return this.#present(record);
    };
    const change = await read();
    const kind = this.#byAction.get(change.action);
    if (hasEnded(change) || !isChangeKind(kind) || !kind.follow) return change;
    await this.#followUnfinished(kind);
    return read();
  }

  /** Interrupts the changes under way, after their current batch. */
  close(): Promise<void> {
    return this.#runner.close();
  }
}
