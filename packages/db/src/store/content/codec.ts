// Every body, header set, task, rejection and error message passes through this file on its way to and from Postgres. With
// encryption off, values pass unchanged. With it on, plain and encrypted rows stand side by side, and readers take both.
//
// To read an event, select `CONTENT` and call `decodeContent`. To read a run's error, call `decodeError`. SQL may
// test these columns for null, measure them and clear them, but it must not look inside them or copy them to another row.

import type { Delivery, RunId } from "@hookwell/core";
import { batchHeaders } from "../../schema/events.ts";
import { rejections } from "../../schema/operations.ts";
import { e, t } from "../../sql/aliases.ts";
import { aliasOf, type Fragment, fragment } from "../../sql/fragment.ts";
import { pick, type RowOf } from "../../sql/lists.ts";
import { type Cipher, OVERHEAD_BYTES } from "./cipher.ts";
import { type Keyring, tryDecode, UnreadableError } from "./keyring.ts";

/** Starts an encrypted value in a text column, and is followed by base64. The view `hookwell.runs` knows it too. */
const TEXT_PREFIX = "hookwell-encrypted:";

function encodeText(cipher: Cipher | undefined, text: string, place: string): string {
  if (cipher) return TEXT_PREFIX + cipher.encrypt(Buffer.from(text), place).toString("base64");
  return text.startsWith(TEXT_PREFIX) ? ` ${text}` : text;
}

function decodeText(keyring: Keyring, stored: string, place: string, what: string): string {
  if (!stored.startsWith(TEXT_PREFIX)) return stored;
  return keyring.decrypt(Buffer.from(stored.slice(TEXT_PREFIX.length), "base64"), place, what).toString();
}

/** For text that is only shown. A page that lists it should still open when a key is missing. */
function textOrReason(decode: () => string): string {
  const text = tryDecode(decode);
  return text instanceof UnreadableError ? text.message : text;
}

// Events. Each call of the cipher has a high fixed cost, so the headers and the body are encrypted as one value, which
// goes in `body`. `headers` is then empty, which tells it from the null of an event that was pruned or erased.

export interface EventPlace {
  source: string;
  keyTenant: string;
  key: string;
  batchHeadersId: string | undefined;
}

/** Postgres assigns an event's id, so its place is its unique key. Only the last part can hold a line break. */
const placeOfEvent = ({ source, keyTenant, batchHeadersId = "", key }: EventPlace) =>
  `event\n${source}\n${keyTenant}\n${batchHeadersId}\n${key}`;

const PLACE_OF_ROW = fragment`concat(e'event\n', ${e.source}, e'\n', ${e.keyTenant}, e'\n', ${e.batchHeadersId}, e'\n', ${e.key})`;

const LENGTH_BYTES = 4;

const placeText = (place: EventPlace | string) => (typeof place === "string" ? place : placeOfEvent(place));

/** Returns the value for `events.body`. `headers` is the JSON that a plain row would hold. */
export function encryptEvent(cipher: Cipher, place: EventPlace | string, headers: Buffer, body: Buffer): Buffer {
  const plaintext = Buffer.allocUnsafe(LENGTH_BYTES + headers.length + body.length);
  plaintext.writeUInt32BE(headers.length);
  plaintext.set(headers, LENGTH_BYTES);
  plaintext.set(body, LENGTH_BYTES + headers.length);
  return cipher.encrypt(plaintext, placeText(place));
}

export const encodeBatchHeaders = (cipher: Cipher | undefined, id: string, headers: string): string =>
  encodeText(cipher, headers, `batch headers\n${id}`);

export const decodeBatchHeaders = (keyring: Keyring, id: string, stored: string): string =>
  decodeText(keyring, stored, `batch headers\n${id}`, "The header set of a batch");

export type Content = Pick<Delivery, "body" | "headers">;

const shared = aliasOf(batchHeaders, "shared");

/** What to select from `e` for `decodeContent`. */
export const CONTENT = {
  ...pick(e, "body", "batchHeadersId", "encryptionKey"),
  headers: fragment<string | null>`
    case when ${e.batchHeadersId} is null or ${e.headers} is null then ${e.headers}
      else (select ${shared.headers} from ${shared} where ${shared.id} = ${e.batchHeadersId})
    end`,
  encryptedFor: fragment<string | null>`case when ${e.encryptionKey} is not null then ${PLACE_OF_ROW} end`,
};

export type ContentRow = RowOf<typeof CONTENT>;

/** Like `CONTENT`, but a row for which the condition is false has none. */
export const contentIf = (isWanted: Fragment) => ({
  ...CONTENT,
  body: fragment<Buffer | null>`case when ${isWanted} then ${e.body} end`,
});

/** Splits an encrypted `events.body` into what `encryptEvent` was given. */
export function decryptEvent(keyring: Keyring, encrypted: Buffer, place: EventPlace | string) {
  const plaintext = keyring.decrypt(encrypted, placeText(place), "An event");
  const bodyAt = LENGTH_BYTES + plaintext.readUInt32BE();
  return { headers: plaintext.subarray(LENGTH_BYTES, bodyAt), body: plaintext.subarray(bodyAt) };
}

/**
 * Returns an event's body and headers, or undefined if it was pruned, erased or seeded. Throws an UnreadableError, which
 * is a SetupError, if a key is missing.
 *
 * @example
 * const [row] = await sql.select(CONTENT).from(e).where(eq(e.id, id));
 * const content = decodeContent(keyring, row);
 */
export function decodeContent(keyring: Keyring, row: ContentRow & { body: Buffer }): Content;
export function decodeContent(keyring: Keyring, row: ContentRow): Content | undefined;
export function decodeContent(keyring: Keyring, row: ContentRow): Content | undefined {
  if (row.body === null) return undefined;
  const own = row.encryptedFor === null ? undefined : decryptEvent(keyring, row.body, row.encryptedFor);
  const headers =
    row.batchHeadersId === null
      ? (own?.headers.toString() ?? row.headers)
      : decodeBatchHeaders(keyring, row.batchHeadersId, row.headers ?? "");
  return { body: own?.body ?? row.body, headers: JSON.parse(headers || "{}") };
}

// Tasks. Their data is stored like an event that has no headers, so `decodeContent` reads it too.

export interface TaskPlace {
  parentId: RunId;
  handler: string;
  ordinal: number;
}

/** Returns the value for `tasks.body`. */
export const encodeTask = (cipher: Cipher | undefined, { parentId, handler, ordinal }: TaskPlace, data: Buffer) =>
  cipher ? encryptEvent(cipher, `task\n${parentId}\n${handler}\n${ordinal}`, Buffer.alloc(0), data) : data;

/** What to select from `t` for `decodeContent`. */
export const TASK_CONTENT = {
  body: fragment<Buffer | null>`${t.body}`,
  batchHeadersId: fragment<string | null>`null::uuid`,
  encryptionKey: fragment<number | null>`nullif(${t.encryptionKey}, 0)`,
  headers: fragment<string | null>`''::text`,
  encryptedFor: fragment<string | null>`
    case when ${t.encryptionKey} <> 0 then concat_ws(e'\n', 'task', ${t.parentId}, ${t.handler}, ${t.ordinal}) end`,
};

// Error messages: `runs.error`, and the `error` of each entry in `runs.failures`.

export const encodeError = (cipher: Cipher | undefined, runId: RunId, message: string): string =>
  encodeText(cipher, message, `error\n${runId}`);

/** Throws an UnreadableError where `decodeError` would return its message. */
export const requireError = (keyring: Keyring, runId: RunId, stored: string): string =>
  decodeText(keyring, stored, `error\n${runId}`, "This error message");

/**
 * Returns a run's error message. If that cannot be decrypted, it returns a sentence that says why.
 *
 * @example
 * const message = decodeError(keyring, run.id, run.error);
 */
export function decodeError<Stored extends string | null>(keyring: Keyring, runId: RunId, stored: Stored): Stored {
  return (stored && textOrReason(() => requireError(keyring, runId, stored))) as Stored;
}

// Rejections. Their parts are encrypted one by one, because a list shows only `detail` and a retry clears only `body`.

export interface RejectionContent {
  detail: string;
  query: string;
  /** JSON, without credentials. */
  headers: string;
  body: Buffer | null;
}

const placeOfRejection = (id: string, part: keyof RejectionContent) => `rejection ${part}\n${id}`;

export function encodeRejection(cipher: Cipher | undefined, id: string, content: RejectionContent): RejectionContent {
  const text = (part: "detail" | "query" | "headers") => encodeText(cipher, content[part], placeOfRejection(id, part));
  const body = content.body && (cipher?.encrypt(content.body, placeOfRejection(id, "body")) ?? content.body);
  return { detail: text("detail"), query: text("query"), headers: text("headers"), body };
}

/** Returns the row with its content decoded. Throws an UnreadableError if a key is missing. */
export function decodeRejection<Row extends RejectionContent & { id: string }>(keyring: Keyring, row: Row): Row {
  // Plain headers are JSON, so they never have the prefix.
  if (!row.headers.startsWith(TEXT_PREFIX)) return row;
  const what = `Rejection ${row.id}`;
  const text = (part: "detail" | "query" | "headers") =>
    decodeText(keyring, row[part], placeOfRejection(row.id, part), what);
  const body = row.body && keyring.decrypt(row.body, placeOfRejection(row.id, "body"), what);
  return { ...row, detail: text("detail"), query: text("query"), headers: text("headers"), body };
}

/** Like `decodeError`, for a list of rejections. */
export const decodeRejectionDetail = (keyring: Keyring, id: string, stored: string): string =>
  textOrReason(() => decodeText(keyring, stored, placeOfRejection(id, "detail"), "This rejection"));

/** The size that a rejection's body had on arrival. */
export const REJECTION_BODY_BYTES = fragment<number | null>`
  octet_length(${rejections.body}) - case when ${rejections.encryptionKey} is null then 0 else ${OVERHEAD_BYTES}::int end`;
