// The format of an export: one JSON object on each line, for one event. A file may have been through an editor, a chat
// tool or a bad disk, so each body has a checksum, and a line that cannot be read exactly is refused and never repaired.
// The messages never quote a line, which holds personal data.
import { isUtf8 } from "node:buffer";
import { hash } from "node:crypto";
import {
  type Config,
  EARLIEST_NS,
  type ExportedEvent,
  formatChangedAt,
  HIGHEST_MAX_BODY_BYTES,
  indexableId,
  isAnswer,
  isRankTime,
  MAX_AHEAD_MS,
  MAX_EXPORT_LINE_BYTES,
  normalizeSubject,
  nsFromMs,
  parseCalendarTime,
  REFRESHED_TYPE,
  rankOfTime,
  storableScope,
  storableText,
  timeOfRank,
  withoutCredentials,
} from "@hookwell/core";
import { name, OperationError, tenantId, typed } from "@hookwell/operations";
import { z } from "zod";

const sha256 = z.string().regex(/^[\da-f]{64}$/i, "must be 64 hex digits");

/** A time far ahead would freeze an entity, or keep an event past its retention. */
const instant = z.string().transform((text, context) => {
  const ns = parseCalendarTime(text);
  if (ns !== undefined && ns >= EARLIEST_NS && ns <= nsFromMs(Date.now() + MAX_AHEAD_MS)) return ns;
  context.addIssue("must be an ISO 8601 time, such as 2026-03-01T09:30:00Z, that is not in the future");
  return z.NEVER;
});

/** Other fields are ignored, so that a later version may add some. */
export const exportLine = z
  .object({
    source: name,
    tenant: tenantId.nullish(),
    key: typed,
    type: z.string(),
    origin: z.string().optional().describe("How the event reached the Hookwell that exported it"),
    receivedAt: instant,
    subject: typed.nullish(),
    otherMode: z.boolean().optional().describe("Set if the source's mode kept it from the handlers"),
    entity: z
      .object({
        kind: typed,
        scope: z.string().nullish(),
        id: typed,
        status: z.string().nullable(),
        changedAt: instant,
        rank: z.number().optional().describe("Set if the event has no time of its own, and is ordered by this"),
      })
      .nullish()
      .describe("What the event says. An import uses it only for a refresh, and for an event with no body"),
    digest: sha256.nullish().describe("A second unique key, for a vendor that does not sign its event ids"),
    headers: z.record(z.string(), z.string()).nullish(),
    body: z.string().nullish().describe("The body if it is plain UTF-8 text. Null if it was pruned, erased or seeded"),
    bodyBase64: z.string().optional().describe("In place of `body`, for any other bytes"),
    sha256: sha256.optional().describe("Of the body's bytes"),
  })
  .meta({ id: "ExportLine" });

type Line = z.output<typeof exportLine>;

// JSON would spell each of these with six bytes.
const CONTROL_CHARACTERS = /[^\P{Cc}\t\r\n]/u;

// JSON.stringify leaves these as they are. A terminal would act on them, and some tools would break the line there.
const UNESCAPED_CONTROLS = /[\x7f-\x9f\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

function bodyFields(body: Buffer) {
  const text = isUtf8(body) ? body.toString() : undefined;
  const isPlain = text !== undefined && !CONTROL_CHARACTERS.test(text);
  return { ...(isPlain ? { body: text } : { bodyBase64: body.toString("base64") }), sha256: hash("sha256", body) };
}

export function toLine(event: ExportedEvent): z.input<typeof exportLine> {
  const { source, tenant, key, type, origin, receivedAt, subject, entity, digest, content } = event;
  return {
    source,
    tenant: tenant || null,
    key,
    type,
    origin,
    receivedAt: receivedAt.toISOString(),
    subject,
    otherMode: event.otherMode || undefined,
    entity: entity
      ? {
          kind: entity.kind,
          scope: entity.scope || null,
          id: entity.id,
          status: entity.status,
          changedAt: formatChangedAt(entity.changedAtNs, receivedAt),
          rank: isRankTime(entity.changedAtNs) ? (entity.rank ?? rankOfTime(entity.changedAtNs)) : undefined,
        }
      : null,
    digest,
    headers: (content?.headers as Record<string, string> | undefined) ?? null,
    ...(content ? bodyFields(content.body) : { body: null }),
  };
}

/** An event as a line, with its line feed. */
export function formatLine(event: ExportedEvent): string {
  const escaped = (control: string) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(toLine(event)).replace(UNESCAPED_CONTROLS, escaped)}\n`;
}

/** What is wrong with a line, as the rest of a sentence that begins with its number. */
class DamagedLine extends Error {}

function explainBytes(bytes: Buffer): string {
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) return "is compressed with gzip. Unpack the file first";
  if (/^(\xff\xfe|\xfe\xff)/.test(bytes.toString("latin1", 0, 2))) {
    return "is UTF-16, as Windows PowerShell's > writes. Export again with --file, or save the file as UTF-8";
  }
  return "is not UTF-8. The file is damaged, or was saved in another encoding. Export it again";
}

function explainText(text: string): string {
  if (text.includes("\0")) return "holds a NUL. The file is damaged or is UTF-16. Save it as UTF-8, or export it again";
  if (/}\s*\r\s*{/.test(text))
    return "holds several events with only a CR between them. Save the file with LF line ends";
  if (text === "{" || text.startsWith("[") || text.endsWith("},")) {
    return "is not a whole event on its own. Give each event one line, with no list around them, as `jq -c` does";
  }
  return "is not valid JSON. It may have been cut short or edited. Restore it or remove it";
}

/** Returns undefined for a blank line. */
function parseLine(bytes: Buffer): Line | undefined {
  if (bytes.length > MAX_EXPORT_LINE_BYTES)
    throw new DamagedLine("is longer than any event. Check that the file is an export");
  if (!isUtf8(bytes)) throw new DamagedLine(explainBytes(bytes));
  // This also removes a CR and a byte order mark, which joined files may have on any line.
  const text = bytes.toString().trim();
  if (text === "") return undefined;
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw new DamagedLine(explainText(text));
  }
  if (Array.isArray(json)) throw new DamagedLine(explainText(text));
  return checkLine(json);
}

function checkLine(json: unknown): Line {
  const { data, error } = exportLine.safeParse(json);
  if (data) return data;
  const [{ path, message }] = error.issues as [z.core.$ZodIssue];
  throw new DamagedLine(`is not an exported event: ${String(path[0] ?? "the line")}: ${message}`);
}

function readBody(line: Line): Buffer | undefined {
  const { body: text, bodyBase64: base64 } = line;
  if (text === undefined && base64 === undefined) throw new DamagedLine("has no body. Give body or bodyBase64");
  if (typeof text === "string" && base64 !== undefined) throw new DamagedLine("has both body and bodyBase64. Keep one");
  if (text === null && base64 === undefined) return undefined;
  const body = base64 === undefined ? Buffer.from(text as string) : Buffer.from(base64, "base64");
  // Buffer.from skips whatever is not base64.
  if (base64 !== undefined && body.toString("base64") !== base64)
    throw new DamagedLine("has a bodyBase64 that is not base64");
  if (line.sha256 && line.sha256.toLowerCase() !== hash("sha256", body)) {
    throw new DamagedLine("has a body that does not match its sha256. If you edited it on purpose, remove sha256");
  }
  if (body.length > HIGHEST_MAX_BODY_BYTES) throw new DamagedLine(`has a body of over ${HIGHEST_MAX_BODY_BYTES} bytes`);
  return body;
}

function toEvent({ sources }: Config, line: Line): ExportedEvent {
  const { tenant, entity, origin = "delivery" } = line;
  const source = sources.find((one) => one.name === line.source);
  if (!source) {
    const names = sources.map((one) => one.name).join(", ");
    throw new DamagedLine(`belongs to the source "${line.source}", but the config has only ${names}. Add that source`);
  }
  // Two tenants may use the same key or entity id, and would be mixed up.
  if (tenant && !source.options.tenants) {
    throw new DamagedLine(
      `has a tenant, but source "${source.name}" has no tenants here. Give it the same tenants option`,
    );
  }
  const body = readBody(line);
  if (isAnswer(origin) && body && !((entity || line.otherMode) && line.type === REFRESHED_TYPE)) {
    throw new DamagedLine(`is a ${origin}, and so needs its entity and the type ${REFRESHED_TYPE}`);
  }
  const headers = Object.fromEntries(
    Object.entries(line.headers ?? {}).map(([name, text]) => [name.toLowerCase(), text]),
  );
  const needsDigest = body && source.provider.distinctBodies && !isAnswer(origin);
  return {
    source: source.name,
    tenant: tenant ?? "",
    key: indexableId(line.key),
    digest: needsDigest ? hash("sha256", body) : (line.digest ?? null),
    type: storableText(line.type),
    origin,
    receivedAt: new Date(Number(line.receivedAt / 1_000_000n)),
    content: body && { body, headers: withoutCredentials(source, headers) },
    subject: line.subject ? normalizeSubject(line.subject) : null,
    otherMode: line.otherMode ?? false,
    entity: entity
      ? {
          kind: storableText(entity.kind),
          scope: storableScope(entity.scope ?? ""),
          id: indexableId(entity.id),
          status: entity.status && storableText(entity.status),
          changedAtNs: entity.rank === undefined ? entity.changedAt : timeOfRank(entity.rank),
          rank: entity.rank,
        }
      : undefined,
  };
}

/** Returns a line's event, or undefined for a blank line. Throws an OperationError that has the line's number. */
export function readLine(config: Config, bytes: Buffer, number: number): ExportedEvent | undefined {
  try {
    const line = parseLine(bytes);
    return line && toEvent(config, line);
  } catch (error) {
    if (error instanceof DamagedLine) throw new OperationError("invalid_request", `Line ${number} ${error.message}.`);
    throw error;
  }
}

/** Like `readLine`, for a line that is parsed already. A `problem` is the rest of a sentence about the event. */
export function readParsedLine(config: Config, json: unknown): ExportedEvent | { problem: string } {
  try {
    return toEvent(config, checkLine(json));
  } catch (error) {
    if (error instanceof DamagedLine) return { problem: error.message };
    throw error;
  }
}

export const NDJSON = { mediaType: "application/x-ndjson", schema: exportLine };
