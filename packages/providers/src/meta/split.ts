import type { Payload } from "@hookwell/core";

/** One message id recurs for sent, delivered and read, and in a group for each member, who may have no phone number. */
export const memberOf = (status: Payload) => status.recipient_participant_id ?? status.recipient_participant_user_id;

/**
 * Returns one copy of `holder` for each item of the named lists, with only that item. Without items, returns `holder`.
 */
function oneEach(holder: Payload, lists: readonly string[]): Payload[] {
  const present = lists.filter((list) => Array.isArray(holder?.[list]));
  const without = Object.fromEntries(present.map((list) => [list, undefined]));
  const copies = present.flatMap((list) =>
    holder[list].map((item: unknown) => ({ ...holder, ...without, [list]: [item] })),
  );
  return copies.length > 0 ? copies : [holder];
}

/** Each message keeps its own sender only, so that erasing one person leaves nothing of theirs in another's event. */
function splitValue(value: Payload): Payload[] {
  const parts = oneEach(value, ["messages", "statuses"]);
  if (parts.length === 1 || !Array.isArray(value.contacts)) return parts;
  const contacts = new Map(value.contacts.map((contact: Payload) => [contact.wa_id ?? contact.user_id, contact]));
  return parts.map((part) => {
    const item = (part.messages ?? part.statuses)[0];
    const contact = contacts.get(
      memberOf(item) ?? item.from ?? item.recipient_id ?? item.from_user_id ?? item.recipient_user_id,
    );
    return { ...part, contacts: contact ? [contact] : [] };
  });
}

function splitEntry(entry: Payload): Payload[] {
  const change = entry.changes?.[0];
  if (!change) return [entry];
  return splitValue(change.value).map((value) => ({ ...entry, changes: [{ ...change, value }] }));
}

/** Each event keeps Meta's envelope, with one entry that holds one change, message or status. */
export function split({ payload }: { payload: Payload }): Payload[] {
  return payload.entry
    .flatMap((entry: Payload) => oneEach(entry, ["changes", "messaging", "standby"]))
    .flatMap(splitEntry)
    .map((entry: Payload) => ({ ...payload, entry: [entry] }));
}
