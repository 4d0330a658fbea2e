// A *subject* is a name for the person whose data an event holds. An event may have several: a customer's id and her
// address, or every recipient of an email. Only the first is stored as text. A list is also stored as keyed hashes, so
// that an address in it is found without being readable beside an encrypted body.
import type { IdentifiedContent } from "../config/provider.ts";
import type { Source } from "../config/source.ts";
import { indexableId, scalarText, tryRead } from "./storable.ts";

const ADDRESS = /^[^\s<>@]+@[^\s<>@]+$/;
const PHONE_NUMBER = /^\+\d[\d ().-]{5,}$/;

/** A subject as it is stored and searched for. Vendors and people spell one address or phone number in several ways. */
export function normalizeSubject(given: string): string {
  const text = given.trim();
  const address = text.endsWith(">") ? text.slice(text.lastIndexOf("<") + 1, -1).trim() : text;
  if (ADDRESS.test(address)) return indexableId(address.normalize().toLowerCase());
  return indexableId(PHONE_NUMBER.test(text) ? text.replace(/[ ().-]/g, "") : given);
}

export const isContact = (subject: string) => ADDRESS.test(subject) || PHONE_NUMBER.test(subject);

export interface Subjects {
  /** The one that is stored as text, and shown. */
  subject: string | null;
  /** Those that are stored as hashes: all of a list, and a single address or number, which other sources may list. */
  listedSubjects: readonly string[];
  /** Set if the source's function threw, so that the event may be anyone's. */
  hasSubjectFailed?: boolean;
}

/** What dispatch stores. */
export interface RecordedSubjects {
  subject: string | null;
  subjectHashes: readonly string[];
}

export const hasSubjectRule = (source: Source) => Boolean(source.options.subject ?? source.provider.subject);

function readOne(value: unknown): string | null {
  const text = scalarText(value);
  return text === undefined ? null : normalizeSubject(text);
}

export function readSubjects(source: Source, event: IdentifiedContent): Subjects {
  const read = source.options.subject ?? source.provider.subject;
  const given: unknown = tryRead(() => read?.(event) ?? null);
  if (given === undefined || given instanceof Promise)
    return { subject: null, listedSubjects: [], hasSubjectFailed: true };
  if (!Array.isArray(given)) {
    const subject = readOne(given);
    return { subject, listedSubjects: subject !== null && isContact(subject) ? [subject] : [] };
  }
  const all = given.flat().map(readOne);
  return { subject: all[0] ?? null, listedSubjects: [...new Set(all.filter((one) => one !== null))] };
}

/** No subject is empty, so its hash can mark the events on which the function failed. */
export const FAILED_SUBJECT = "";

export const subjectsToHash = ({ listedSubjects, hasSubjectFailed }: Subjects) =>
  hasSubjectFailed ? [FAILED_SUBJECT] : listedSubjects;

export const allSubjects = ({ subject, listedSubjects }: Subjects): readonly string[] =>
  subject === null || listedSubjects.includes(subject) ? listedSubjects : [subject, ...listedSubjects];
