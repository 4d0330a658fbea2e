// Writes stored content again with the current key, one function for each table. The caller has locked the rows. A row
// that cannot be decrypted is left as it is, because the key that it needs may still turn up.
import type { RunId } from "@hookwell/core";
import { type Queryable } from "../../sql/queryable.ts";
import { type Cipher } from "./cipher.ts";
import {
  decodeBatchHeaders,
  decodeRejection,
  decryptEvent,
  encodeBatchHeaders,
  encodeError,
  encodeRejection,
  encryptEvent,
  type RejectionContent,
  requireError,
} from "./codec.ts";
import { type Keyring, UnreadableError } from "./keyring.ts";

/** Returns how many rows it wrote. */
export type Rewrite = (tx: Queryable, keyring: Keyring, cipher: Cipher, ids: readonly string[]) => Promise<number>;

/** The rows that `change` can read, as JSON for `json_to_recordset`. */
function changeReadable<Row>(rows: readonly Row[], change: (row: Row) => object): string {
  const changed = rows.flatMap((row) => {
    try {
      return [change(row)];
    } catch (error) {
      if (error instanceof UnreadableError) return [];
      throw error;
    }
  });
  return JSON.stringify(changed);
}

interface EventRow extends Record<"id" | "source" | "keyTenant" | "key", string> {
  batchHeadersId: string | null;
  isPlain: boolean;
  headers: string | null;
  body: Buffer;
}

export const rewriteEvents: Rewrite = async (tx, keyring, cipher, ids) => {
  const rows = await tx<EventRow[]>`
    select id, source, key_tenant as "keyTenant", key, batch_headers_id as "batchHeadersId", headers, body,
      encryption_key is null as "isPlain"
    from hookwell_private.events where id = any (${ids}::bigint[])`;
  const changed = changeReadable(rows, (row) => {
    const place = { ...row, batchHeadersId: row.batchHeadersId ?? undefined };
    const { headers, body } = row.isPlain
      ? { headers: Buffer.from(row.headers ?? "{}"), body: row.body }
      : decryptEvent(keyring, row.body, place);
    return { id: row.id, body: encryptEvent(cipher, place, headers, body).toString("base64") };
  });
  const written = await tx`
    update hookwell_private.events e set body = decode(new.body, 'base64'), headers = '', encryption_key = ${cipher.id}
    from json_to_recordset(${changed}::text::json) as new (id bigint, body text)
    where e.id = any (${ids}::bigint[]) and e.id = new.id`;
  return written.count;
};

export const rewriteErrors: Rewrite = async (tx, keyring, cipher, ids) => {
  const rows = await tx<{ id: RunId; error: string | null; failures: { error: string }[] | null }[]>`
    select id, error, failures from hookwell_private.runs where id = any (${ids}::bigint[])`;
  const changed = changeReadable(rows, ({ id, error, failures }) => {
    const again = (stored: string) => encodeError(cipher, id, requireError(keyring, id, stored));
    return {
      id,
      error: error === null ? null : again(error),
      failures: failures?.map((failure) => ({ ...failure, error: again(failure.error) })),
    };
  });
  const written = await tx`
    update hookwell_private.runs r set error = new.error, failures = new.failures, error_key = ${cipher.id}
    from json_to_recordset(${changed}::text::json) as new (id bigint, error text, failures jsonb)
    where r.id = any (${ids}::bigint[]) and r.id = new.id`;
  return written.count;
};

export const rewriteRejections: Rewrite = async (tx, keyring, cipher, ids) => {
  const rows = await tx<(RejectionContent & { id: string })[]>`
    select id, detail, query, headers, body from hookwell_private.rejections where id = any (${ids}::bigint[])`;
  const changed = changeReadable(rows, (row) => {
    const content = encodeRejection(cipher, row.id, decodeRejection(keyring, row));
    return { ...content, id: row.id, body: content.body?.toString("base64") };
  });
  const written = await tx`
    update hookwell_private.rejections r
    set (detail, query, headers, body, encryption_key) =
      (new.detail, new.query, new.headers, decode(new.body, 'base64'), ${cipher.id}::int)
    from json_to_recordset(${changed}::text::json) as new (id bigint, detail text, query text, headers text, body text)
    where r.id = new.id`;
  return written.count;
};

export const rewriteBatchHeaders: Rewrite = async (tx, keyring, cipher, ids) => {
  const rows = await tx<{ id: string; headers: string }[]>`
    select id, headers from hookwell_private.batch_headers where id = any (${ids}::uuid[])`;
  const changed = changeReadable(rows, ({ id, headers }) => ({
    id,
    headers: encodeBatchHeaders(cipher, id, decodeBatchHeaders(keyring, id, headers)),
  }));
  const written = await tx`
    update hookwell_private.batch_headers h set headers = new.headers, encryption_key = ${cipher.id}
    from json_to_recordset(${changed}::text::json) as new (id uuid, headers text)
    where h.id = new.id`;
  return written.count;
};
