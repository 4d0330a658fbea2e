// An erasure keeps event keys and entity ids, because they make a retry a duplicate and a late event stale. These rules
// say which of them are personal, and so may be kept only as a hash. Hashing too much loses nothing but readability.

/** A shorter subject, such as `7`, occurs inside unrelated ids by chance. */
export const isDistinctive = (subject: string) => subject.length >= 6;

/** Vendors' own ids are made of these characters. Addresses, names and formatted numbers have others. */
const OPAQUE_ID = /^[\w:./|=#-]*$/;
const BARE_PHONE_NUMBER = /^(\d-?){10,15}$/;

/** WhatsApp's message ids hold a phone number in base64. */
const hidesNumber = (text: string) =>
  (text.match(/[A-Za-z\d+/]{16,}/g) ?? []).some((part) => /\d{8}/.test(Buffer.from(part, "base64").toString("latin1")));

/** Whether an id could identify a person, whoever that is. */
export const looksPersonal = (id: string): boolean =>
  !OPAQUE_ID.test(id) || BARE_PHONE_NUMBER.test(id) || hidesNumber(id);

/** Returns a test of whether a text contains one of the subjects, in any letter case. */
export function mentionsAnyOf(subjects: readonly string[]): (text: string) => boolean {
  if (subjects.length === 0) return () => false;
  const patterns = subjects.map((subject) => {
    const escaped = subject.replace(/^\+(?=\d)/, "").replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    return isDistinctive(subject) ? escaped : `(?<![a-z\\d])${escaped}(?![a-z\\d])`;
  });
  const pattern = new RegExp(patterns.join("|"), "i");
  return (text) => pattern.test(text);
}
