// A deploy can change a helper that a source's functions call, and leave their text as it was. So a preview records how
// some events read, and holds only while they still read that way. Previews are stored, so this names no entity.
import { type EventId, groupBy, type Source } from "@hookwell/core";
import type { Keyring, Queryable } from "@hookwell/db";
import { rereadPage } from "./kept-events.ts";
import { hasChanged, type Rereading } from "./rules/reread.ts";
import { byOperator } from "./samples.ts";

/** They are read again before each batch. */
const WITNESSES = 50;

/** `wasRight` means that the event needed no correction. */
export type Witnesses = Record<EventId, { result: string; wasRight: boolean }>;

const resultOf = ({ type, update, failures }: Rereading) => JSON.stringify([type, update?.kind, failures]);
const isRight = (event: Rereading) => !hasChanged(event) && !event.relabelled;

/** Takes an event of each kind before a second of any. */
export function chooseWitnesses(events: readonly Rereading[]): Witnesses {
  const kinds = [...groupBy(events, (event) => `${resultOf(event)} ${isRight(event)}`).values()];
  const chosen = kinds
    .flatMap((alike) => alike.slice(0, WITNESSES).map((event, turn) => ({ event, turn })))
    .sort((left, right) => left.turn - right.turn)
    .slice(0, WITNESSES);
  return Object.fromEntries(
    chosen.map(({ event }) => [event.eventId, { result: resultOf(event), wasRight: isRight(event) }]),
  );
}

/** An event that has been pruned or erased since is left out, and so is an answer, whose basis may have been. */
export async function readTheSame(sql: Queryable, keyring: Keyring, source: Source, witnesses: Witnesses) {
  const { events } = await rereadPage(sql, keyring, byOperator(source), Object.keys(witnesses) as EventId[]);
  return events.every((event) => {
    const { result, wasRight } = witnesses[event.eventId] ?? {};
    return event.isAnswer || (resultOf(event) === result && (!wasRight || isRight(event)));
  });
}
