// Finds the events that may be the person's, but that an erasure must not take, because they may as well be someone else's.
import {
  type EventId,
  FAILED_SUBJECT,
  groupBy,
  HIGHEST_MAX_BODY_BYTES,
  inflate,
  mentionsAnyOf,
  type ReadEvent,
  type SourcedEntityName,
} from "@hookwell/core";
import {
  type Content,
  d,
  dispatchedAmong,
  e,
  type Fragment,
  fields,
  fragment,
  idsNaming,
  pick,
  withCustomPlan,
} from "@hookwell/db";
import type { Parts } from "@hookwell/operations";
import { hasSubjectOf, isUnderTenant, isWholeTenant, type Person, spellingsOf } from "./person.ts";
import { eventsOf, isOfTenant, namingPerson } from "./person-events.ts";
import { readAgain } from "./read-again.ts";
import { hasUnknownTenant } from "./unknown-tenants.ts";

/** How many events on which `subject` failed a preview reads. The others are reported unread. */
const MAX_READ = 10_000;

/** Returns a test of whether `subject` failed on an event whose text holds one of the person's names. */
export function doubtfulTest(person: Person) {
  const mentionsPerson = mentionsAnyOf(isWholeTenant(person) ? [] : spellingsOf(person));
  return (event: ReadEvent, { body, headers }: Content) =>
    Boolean(event.hasSubjectFailed) &&
    isUnderTenant(person, event.tenant) &&
    mentionsPerson(String(inflate(body, headers, HIGHEST_MAX_BODY_BYTES)));
}

interface Found {
  undispatched: Record<"others", readonly ReadEvent[]> & {
    entities: readonly SourcedEntityName[];
    doubtful: readonly EventId[];
  };
  rejections: { entities: readonly SourcedEntityName[] };
}

export async function findDoubtfulEvents(parts: Parts, person: Person, { undispatched, rejections }: Found) {
  const { sql, config } = parts;
  if (isWholeTenant(person)) return { subjectFailed: [], noTenant: [], unverified: [] };
  /** Those of a query's events that this erasure leaves. */
  function leftAmong(ids: Fragment) {
    const left = fragment`array(${ids} except (${eventsOf(person, undispatched.entities)}))`;
    return withCustomPlan(
      sql,
      sql`select ${fields(pick(e, "id", "source"))} from ${dispatchedAmong(left)} and not ${d.erased} order by ${e.id} desc`,
    );
  }
  const idsIn = (rows: readonly { id: EventId }[]) => rows.map(({ id }) => id);

  const marked = idsNaming({ subjects: [], hashes: [person.hasher.subject(FAILED_SUBJECT)] });
  const failed = await leftAmong(
    fragment`select ${d.eventId} from ${dispatchedAmong(marked)} and ${e.body} is not null and ${isOfTenant(person)}`,
  );
  const subjectFailed = [...undispatched.doubtful, ...idsIn(failed.splice(MAX_READ))];
  const isDoubtful = doubtfulTest(person);
  for (const [name, own] of groupBy(failed, (row) => row.source)) {
    const source = config.sources.find((one) => one.name === name);
    for await (const { kept, event } of source ? readAgain(parts, source, idsIn(own)) : []) {
      if (isDoubtful(event, kept.stored)) subjectFailed.push(event.id);
    }
  }

  const withNoTenant = fragment`select ${d.eventId} from ${namingPerson({ ...person, tenant: "" })} and ${d.reason} is distinct from 'tenant_threw'`;
  const waiting = undispatched.others.filter(
    (event) => !event.tenant && !hasUnknownTenant(event) && hasSubjectOf(person, event),
  );
  const noTenant = person.tenant ? idsIn([...(await leftAmong(withNoTenant)), ...waiting]) : [];

  const linked = fragment`(${eventsOf(person, rejections.entities)})`;
  const unverified = rejections.entities.length > 0 ? idsIn(await leftAmong(linked)) : [];
  return { subjectFailed, noTenant, unverified };
}
