// Confirming a preview applies the change to exactly what the preview counted. It does so once, however often and on
// whichever replica it is confirmed. The preview and its link to the change are in Postgres, so replicas share nothing
// else.

import { hash } from "node:crypto";
import { counted } from "@hookwell/core";
import * as db from "@hookwell/db";
import { type AuditRecord, findSameChange, openAudit, withAuditLock } from "../audit.ts";
import { OperationError } from "../operation-error.ts";
import type { Parts } from "../parts.ts";
import {
  type AuditedRequest,
  addTargets,
  deletePreview,
  fillPreview,
  markConfirmed,
  openPreview,
  prunePreviews,
  readPreview,
  readTargets,
} from "../previews.ts";
import { hasEnded, type Preview } from "../schemas/changes.ts";
import { type ChangeKind, findRefusal } from "./change-kind.ts";

/** What is stored with a preview. */
export interface Content {
  shown: Preview;
  terms?: unknown;
  position?: object;
  /** Set instead of `terms` if this preview continues an unfinished change. It is that change's id. */
  continues?: string;
}

/** The same for two requests that differ only in the order of their fields. It is keyed, because one may have a subject. */
async function digestOf(sql: db.Queryable, input: unknown): Promise<string> {
  const fields = Object.entries(Object(input)).filter(([, value]) => value !== undefined);
  const sorted = fields.sort(([left], [right]) => (left < right ? -1 : 1));
  return (await db.readHasher(sql)).of("input", hash("sha256", JSON.stringify(sorted)));
}

export const expiredPreview = () =>
  new OperationError("conflict", "That preview has expired or was replaced, and nothing was changed. Count again.");

/** Finds an unfinished change with the same request, if it can still be finished. */
async function findUnfinishedRepeat(parts: Parts, tx: db.Queryable, kind: ChangeKind, request: AuditedRequest) {
  const same = await findSameChange(tx, kind.action, request);
  if (!same || hasEnded(same)) return undefined;
  const content = (await readPreview<Content>(tx, { changeId: same.id }))?.content;
  return content && !(await findRefusal(parts, tx, kind, content.terms)) ? same : undefined;
}

function continuing(unfinished: AuditRecord, shown: Preview): Content {
  const { id, done, total } = unfinished;
  // A backfill's preview counts only its first pages.
  const progress =
    done > total ? counted(done, "item") : `${done.toLocaleString("en-US")} of ${counted(total, "item")}`;
  const summary = `Finish change ${id}, which had the same request and has done ${progress}.`;
  const count = Math.max(total - done, 0);
  return { shown: { ...shown, count, summary, counts: {}, breakdown: [], examples: [] }, continues: unfinished.id };
}

/** Counts, and stores the result for `confirmPreview`. */
export async function makePreview(parts: Parts, kind: ChangeKind, input: unknown): Promise<Preview> {
  const { sql } = parts;
  await prunePreviews(sql);
  const id = await openPreview(sql, kind.action, await digestOf(sql, input));
  try {
    const draft = { id, add: (items: readonly string[]) => addTargets(sql, id, items) };
    const { request, preview, terms, position } = await kind.count(parts, input, draft);
    const shown = { id, breakdown: [], examples: [], ...preview };
    const unfinished =
      kind.continuesUnfinished && (await sql.transaction((tx) => findUnfinishedRepeat(parts, tx, kind, request)));
    const content: Content = unfinished ? continuing(unfinished, shown) : { shown, terms, position };
    await fillPreview(sql, id, request, content);
    return content.shown;
  } catch (error) {
    // If this fails too, the draft is pruned within an hour.
    await deletePreview(sql, id).catch(() => {});
    throw error;
  }
}

export interface Confirmation {
  /** The name of whoever confirms. */
  actor: string;
  previewId: string;
  /** The request's other fields, if it had any. They must be those of the preview. */
  input?: object;
}

/** Returns the id of the preview's change, and opens its audit record if this is the first confirmation. */
export async function confirmPreview(
  parts: Parts,
  kind: ChangeKind,
  { actor, previewId, input }: Confirmation,
): Promise<{ id: string; isNew: boolean }> {
  const { sql } = parts;
  const { action, continuesUnfinished } = kind;
  const inputDigest = input && (await digestOf(sql, input));
  return withAuditLock(sql, async (tx) => {
    const stored = await readPreview<Content>(tx, { id: previewId });
    if (!stored) throw expiredPreview();
    if (stored.action !== action || (inputDigest && inputDigest !== stored.inputDigest)) {
      throw new OperationError("conflict", "That preview is of another request. Send the same fields, or count again.");
    }
    const { request, content } = stored;
    const earlier = stored.changeId ?? content?.continues;
    if (earlier) return { id: earlier, isNew: false };
    if (!content) throw expiredPreview();
    await kind.check?.(parts, tx, content.terms);

    const unfinished = continuesUnfinished && (await findUnfinishedRepeat(parts, tx, kind, request));
    if (unfinished) {
      await fillPreview(tx, previewId, request, continuing(unfinished, content.shown));
      return { id: unfinished.id, isNew: false };
    }
    const hasTargets = (await readTargets(tx, previewId, 0)) !== undefined;
    const position = content.position ?? (hasTargets ? { batch: 0 } : undefined);
    const id = await openAudit(tx, { actor, action, request, total: content.shown.count, position });
    await markConfirmed(tx, previewId, id);
    return { id, isNew: true };
  });
}
