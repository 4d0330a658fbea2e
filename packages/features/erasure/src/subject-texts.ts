// Most subjects are stored as hashes, and an operator needs their text. It is read again from the events that have them.
import { allSubjects, type EventId, groupBy, normalizeSubject } from "@hookwell/core";
import { d, dispatchedAmong, e, fields, type Hasher, idsOf, subjectHash, withCustomPlan } from "@hookwell/db";
import { KEYED, OperationError, type Parts } from "@hookwell/operations";
import { readPerson } from "./person.ts";
import { listErasable } from "./person-events.ts";
import { readAgain } from "./read-again.ts";

/** The subjects of these events by their hashes, as far as their bodies are kept. */
export async function readSubjectTexts(
  parts: Parts,
  hasher: Hasher,
  ids: readonly EventId[],
): Promise<Map<string, string>> {
  const { sql, config } = parts;
  const stored = await withCustomPlan(
    sql,
    sql`select ${fields({ id: e.id, source: e.source, subject: d.subject })} from ${dispatchedAmong(idsOf(ids))}`,
  );
  const texts = new Set(stored.flatMap(({ subject }) => subject ?? []));
  for (const [name, own] of groupBy(stored, (row) => row.source)) {
    const source = config.sources.find((one) => one.name === name);
    const ownIds = own.map(({ id }) => id);
    for await (const { event } of source ? readAgain(parts, source, ownIds) : []) {
      for (const text of allSubjects(event)) texts.add(text);
    }
  }
  return new Map([...texts].map((text) => [hasher.subject(text), text]));
}

/** A single subject is stored without its hash, so a hash alone would miss it. Only here are all events searched. */
async function spellOut(parts: Parts, keyed: string): Promise<string> {
  const { sql } = parts;
  const person = await readPerson(sql, { subjects: [keyed] });
  const [hash] = person.hashes as [string];
  const newest = (await listErasable(sql, person)).slice(-100);
  const text = (await readSubjectTexts(parts, person.hasher, newest)).get(hash);
  if (text !== undefined) return text;
  const [row] = await sql`
    select ${fields({ subject: d.subject })} from ${d} where ${d.subject} is not null and ${subjectHash(d.subject)} = ${hash} limit 1`;
  return row?.subject ?? keyed;
}

/** Removes the spaces and invisible marks that a paste brings along, unless they are really part of a stored subject. */
export async function readTypedSubject(parts: Parts, typed: string): Promise<string> {
  const cleaned = typed.replace(/^[\s\p{Cf}]+/u, "").replace(/(?<![\s\p{Cf}])[\s\p{Cf}]+$/u, "");
  const asTyped = normalizeSubject(typed);
  const isStored = async () =>
    (await listErasable(parts.sql, await readPerson(parts.sql, { subjects: [asTyped] }))).length > 0;
  if (cleaned !== typed && (await isStored())) return asTyped;
  if (cleaned === "") throw new OperationError("invalid_request", "subject: must not be empty.");
  return cleaned.startsWith(KEYED) ? spellOut(parts, cleaned) : normalizeSubject(cleaned);
}
