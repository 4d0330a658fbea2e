import type { ChangeKind, ChangeRunner, Parts } from "@hookwell/operations";
import {
  type AuditRecord,
  type Change,
  type Content,
  closeAudit,
  confirmation,
  confirmPreview,
  expiredPreview,
  listAudit,
  listUnfinished,
  makePreview,
  OperationError,
  type Paging,
  type PreviewName,
  paging,
  parseId,
  parseInput,
  previewId,
  readAudit,
  readPage,
  readPosition,
  readPreview,
  reopenAudit,
  type SavedPreview,
} from "@hookwell/operations";
import { z } from "zod";
import type { BulkChange } from "../operations.ts";
import { summarize } from "./summaries.ts";

function present({ startedAt, updatedAt, ...record }: AuditRecord): Change {
  const action = record.action as Change["action"];
  return {
    ...record,
    action,
    summary: summarize(action, record.request, record.counts),
    startedAt: startedAt.toISOString(),
    endedAt: record.state === "running" ? null : updatedAt.toISOString(),
  };
}

const noSuchChange = (id: string) => new OperationError("not_found", `No change has the id ${id}.`);

type AnyKind = ChangeKind<unknown, unknown, object>;

/** The operations that preview, confirm, finish and list changes. See change-kind.ts for how to write a change. */
export class Changes {
  readonly #parts: Parts;
  readonly #runner: ChangeRunner;
  readonly #actor: string;
  readonly #kinds = new Map<string, AnyKind>();

  /** `actor` is the name that the audit gives to these changes. */
  constructor(parts: Parts, runner: ChangeRunner, actor: string) {
    this.#parts = parts;
    this.#runner = runner;
    this.#actor = actor;
  }

  /**
   * Makes an operation of a kind of change.
   *
   * @example
   * const cancel = changes.bulk(cancelChange);
   * const { id } = await cancel.preview({ handler: "notify", state: "dead" });
   * await cancel.start({ preview: id });
   */
  bulk<Request, Terms, Position extends object>(kind: ChangeKind<Request, Terms, Position>): BulkChange<Request> {
    // Terms and positions go through Postgres, so only the kind itself knows their types.
    const untyped = kind as unknown as AnyKind;
    this.#kinds.set(kind.action, untyped);
    return {
      preview: (request) => makePreview(this.#parts, kind, request),
      start: (request) => this.#start(untyped, request),
    };
  }

  async #start(kind: AnyKind, request: unknown): Promise<Change> {
    const { preview, ...fields } = parseInput(confirmation, request);
    // Update earlier changes first, because a new change may overwrite the results that they still have to read.
    await this.#followUnfinished(kind);
    // A request without a preview is counted and confirmed in one step.
    const previewId = preview ?? (await makePreview(this.#parts, kind, fields)).id;
    const input = Object.keys(fields).length > 0 ? fields : undefined;
    const { id, isNew } = await confirmPreview(this.#parts, kind, {
      actor: this.#actor,
      previewId,
      input: preview ? input : undefined,
    });
    if (isNew) await this.#runner.run(kind, id, input);
    else await this.#resume(kind, await this.get(id), input);
    return this.get(id);
  }

  /** A running change may have just lost its process. If it has a position, running it here too is always safe. */
  async #resume(kind: AnyKind, { id, state }: Change, input: unknown): Promise<void> {
    const { sql } = this.#parts;
    const mayRun = state === "interrupted" || (state === "running" && (await readPosition(sql, id)));
    if (!mayRun) return;
    await reopenAudit(sql, id, this.#actor);
    await this.#runner.run(kind, id, input);
  }

  async finish(id: string): Promise<Change> {
    const change = await this.get(id);
    if (change.state === "done") return change;
    const kind = this.#kinds.get(change.action);
    if (!kind || !(await readPreview(this.#parts.sql, { changeId: id }))) {
      throw new OperationError(
        "conflict",
        "What this change counted is no longer kept. Ask for the same change again.",
      );
    }
    await this.#resume(kind, change, undefined);
    return this.get(id);
  }

  async getPreview({ id, action }: PreviewName): Promise<SavedPreview> {
    const stored = previewId.safeParse(id).success && (await readPreview<Content>(this.#parts.sql, { id }));
    if (!stored || stored.action !== action) throw expiredPreview();
    return stored.changeId === null ? { preview: stored.content?.shown } : { change: await this.get(stored.changeId) };
  }

  async #followUnfinished(...kinds: AnyKind[]): Promise<void> {
    const { sql } = this.#parts;
    for (const kind of kinds) {
      for (const id of kind.follow ? await listUnfinished(sql, kind.action) : []) {
        const position = await readPosition<object>(sql, id);
        const notes = position && (await kind.follow?.(this.#parts, position, this.#runner.batchOf(id)));
        if (notes) await closeAudit(sql, id, "done", notes);
      }
    }
  }

  async list(input: Paging = {}) {
    const query = parseInput(z.strictObject(paging), input);
    await this.#followUnfinished(...this.#kinds.values());
    return readPage(
      query,
      (page) => listAudit(this.#parts.sql, page),
      (row) => row.id,
      present,
    );
  }

  async get(id: string): Promise<Change> {
    const read = async () => {
      const record = await readAudit(this.#parts.sql, parseId(id, noSuchChange));
      if (!record) throw noSuchChange(id);
      return present(record);
    };
    const change = await read();
    const kind = this.#kinds.get(change.action);
    if (change.state === "done" || !kind?.follow) return change;
    await this.#followUnfinished(kind);
    return read();
  }
}
