// Writes stored content again with the given key, one function for each table. The caller has locked the rows. A row
// that cannot be decrypted is left as it is, because the key that it needs may still turn up.

import type { EventId, RunId } from "@hookwell/core";
import { batchHeaders, events } from "../../schema/events.ts";
import { rejections } from "../../schema/operations.ts";
import { runs } from "../../schema/runs.ts";
import { tasks } from "../../schema/tasks.ts";
import { e, r, t } from "../../sql/aliases.ts";
import { isAnyOf } from "../../sql/conditions.ts";
import { aliasOf, type Fragment, fragment } from "../../sql/fragment.ts";
import { assignments, pick, rowsAs } from "../../sql/lists.ts";
import type { Queryable } from "../../sql/queryable.ts";
import type { Cipher } from "./cipher.ts";
import {
  type Content,
  decodeBatchHeaders,
  decodeContent,
  decodeRejection,
  decryptEvent,
  encodeBatchHeaders,
  encodeError,
  encodeRejection,
  encodeTask,
  encryptEvent,
  requireError,
  TASK_CONTENT,
} from "./codec.ts";
import { type Keyring, tryDecode, UnreadableError } from "./keyring.ts";

/** Returns how many rows it wrote. */
export type Rewrite<Id> = (tx: Queryable, keyring: Keyring, cipher: Cipher, ids: readonly Id[]) => Promise<number>;

/** Leaves out the rows that `change` cannot read. */
function changeReadable<Row, Changed>(rows: readonly Row[], change: (row: Row) => Changed): Changed[] {
  return rows.flatMap((row) => {
    const changed = tryDecode(() => change(row));
    return changed instanceof UnreadableError ? [] : [changed];
  });
}

const rejection = aliasOf(rejections, "rejection");
const shared = aliasOf(batchHeaders, "shared");

const fromBase64 = (text: Fragment) => fragment`decode(${text}, 'base64')`;

export const rewriteEvents: Rewrite<EventId> = async (tx, keyring, cipher, ids) => {
  const stored = pick(e, "id", "source", "keyTenant", "key", "batchHeadersId", "headers", "body", "encryptionKey");
  const changed = changeReadable(await tx.select(stored).from(e).where(isAnyOf(e.id, ids)), (row) => {
    const place = { ...row, batchHeadersId: row.batchHeadersId ?? undefined };
    const { headers, body } =
      row.encryptionKey === null
        ? { headers: Buffer.from(row.headers ?? "{}"), body: row.body as Buffer }
        : decryptEvent(keyring, row.body as Buffer, place);
    return { id: row.id, body: encryptEvent(cipher, place, headers, body).toString("base64") };
  });
  const given = rowsAs("given", changed, { id: events.id, body: "text" });
  const written = await tx`
    update ${e} set ${assignments(events, { body: fromBase64(given.body), headers: "", encryptionKey: cipher.id })}
    from ${given} where ${isAnyOf(e.id, ids)} and ${e.id} = ${given.id}`;
  return written.count;
};

export const rewriteTasks: Rewrite<RunId> = async (tx, keyring, cipher, ids) => {
  const stored = { ...pick(t, "id", "parentId", "handler", "ordinal"), ...TASK_CONTENT };
  const changed = changeReadable(await tx.select(stored).from(t).where(isAnyOf(t.id, ids)), (row) => {
    const { body } = decodeContent(keyring, row) as Content;
    return { id: row.id, body: encodeTask(cipher, row, body).toString("base64") };
  });
  const given = rowsAs("given", changed, { id: tasks.id, body: "text" });
  const written = await tx`
    update ${t} set ${assignments(tasks, { body: fromBase64(given.body), encryptionKey: cipher.id })}
    from ${given} where ${isAnyOf(t.id, ids)} and ${t.id} = ${given.id}`;
  return written.count;
};

export const rewriteErrors: Rewrite<RunId> = async (tx, keyring, cipher, ids) => {
  const stored = pick(r, "id", "error", "failures");
  const changed = changeReadable(await tx.select(stored).from(r).where(isAnyOf(r.id, ids)), ({ id, ...run }) => {
    const again = (message: string) => encodeError(cipher, id, requireError(keyring, id, message));
    const failures = run.failures?.map((failure) => ({ ...failure, error: again(failure.error) }));
    return { id, error: run.error === null ? null : again(run.error), failures: JSON.stringify(failures) };
  });
  const given = rowsAs("given", changed, { ...pick(runs, "id", "error"), failures: "text" });
  const failures = fragment`${given.failures}::jsonb`;
  const written = await tx`
    update ${r} set ${assignments(runs, { error: given.error, failures, errorKey: cipher.id })}
    from ${given} where ${isAnyOf(r.id, ids)} and ${r.id} = ${given.id}`;
  return written.count;
};

export const rewriteRejections: Rewrite<string> = async (tx, keyring, cipher, ids) => {
  const stored = pick(rejections, "id", "detail", "query", "headers", "body");
  const rows = await tx.select(stored).from(rejections).where(isAnyOf(rejections.id, ids));
  const changed = changeReadable(rows, (row) => {
    const content = encodeRejection(cipher, row.id, decodeRejection(keyring, row));
    return { ...content, id: row.id, body: content.body?.toString("base64") };
  });
  const given = rowsAs("given", changed, { ...stored, body: "text" });
  const content = { ...pick(given, "detail", "query", "headers"), body: fromBase64(given.body) };
  const written = await tx`
    update ${rejection} set ${assignments(rejections, { ...content, encryptionKey: cipher.id })}
    from ${given} where ${rejection.id} = ${given.id}`;
  return written.count;
};

export const rewriteBatchHeaders: Rewrite<string> = async (tx, keyring, cipher, ids) => {
  const stored = pick(batchHeaders, "id", "headers");
  const rows = await tx.select(stored).from(batchHeaders).where(isAnyOf(batchHeaders.id, ids));
  const changed = changeReadable(rows, ({ id, headers }) => ({
    id,
    headers: encodeBatchHeaders(cipher, id, decodeBatchHeaders(keyring, id, headers)),
  }));
  const given = rowsAs("given", changed, stored);
  const written = await tx`
    update ${shared} set ${assignments(batchHeaders, { headers: given.headers, encryptionKey: cipher.id })}
    from ${given} where ${shared.id} = ${given.id}`;
  return written.count;
};
