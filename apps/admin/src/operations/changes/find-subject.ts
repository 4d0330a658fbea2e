import { entityKey, inflate, MIB, parsePayload, readEvent, type Source } from "@hookwell/core";
import * as db from "@hookwell/db";

// These two places have no index by subject, so they are read through.

const isWordCharacter = (character = "") => /[\p{L}\p{N}]/u.test(character);

/** As a whole word, so that erasing `user_1` spares `user_10`. */
function mentions(text: string, subject: string): boolean {
  for (let at = text.indexOf(subject); at !== -1; at = text.indexOf(subject, at + 1)) {
    if (!isWordCharacter(text[at - 1]) && !isWordCharacter(text[at + subject.length])) return true;
  }
  return false;
}

function holdsSubject({ body, headers, query }: db.KeptRejection, subject: string): boolean {
  const content = inflate(body ?? Buffer.alloc(0), MIB);
  // Anyone can send a body that inflates without end. One too large to search may hold the subject, and so goes.
  if (!content) return true;
  const text = content.toString();
  if (mentions(text, subject)) return true;
  // Parsing undoes `\u` and `%` escapes.
  const payload = /[\\%+]/.test(text) ? parsePayload(content, JSON.parse(headers)) : null;
  const decoded = JSON.stringify([payload, [...new URLSearchParams(query)]]) + headers;
  return mentions(decoded, JSON.stringify(subject).slice(1, -1));
}

/** The ids of the kept rejections whose bytes hold the subject, a batch at a time. */
export async function* findRejections(sql: db.Database, subject: string) {
  for (let after = "0"; ; ) {
    const rows = await db.readRejectionsAfter(sql, after);
    const last = rows.at(-1);
    if (!last) return;
    yield rows.filter((row) => holdsSubject(row, subject)).map((row) => row.id);
    after = last.id;
  }
}

/**
 * Reads the events that await dispatch as dispatch would, and gives the subject's a batch at a time. `entities` has
 * the `entityKey` of each entity known to be the subject's, and gains those that are found here.
 */
export async function* findUndispatched(sql: db.Database, source: Source, subject: string, entities: Set<string>) {
  const { now } = await db.readServerFacts(sql);
  for (let after = "0"; ; ) {
    const stored = await db.readUndispatched(sql, source.name, after, now);
    const last = stored.at(-1);
    if (!last) return;
    const found = stored
      .map((event) => readEvent(source, event))
      .filter(({ saying, subject: named }) => {
        const entity =
          saying.kind === "update" ? saying.update : saying.kind === "unordered" ? saying.entity : undefined;
        if (named === subject && entity) entities.add(entityKey(entity));
        return named === subject || (named === null && entity && entities.has(entityKey(entity)));
      });
    yield { found, read: stored.length };
    after = last.id;
  }
}
