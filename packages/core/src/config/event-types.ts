// Types only: how a pattern or a kind selects payloads from a union of a vendor's events. Nothing here checks a payload
// at run time. A handler's `schema` does that.

import type { Payload } from "../events/payload.ts";

/** Any string. In a union with known names, an editor still suggests those names. */
export type OtherName = string & Record<never, never>;

/**
 * A member of a preset's type argument, for a vendor whose payload has no `type` field of its own.
 *
 * @example
 * github<EventType<"push", PushEvent> | EventType<"issues.opened", IssuesOpenedEvent>>("repo", { secrets });
 */
export interface EventType<Type extends string, EventPayload, Kind extends string = never, Status = string> {
  type: Type;
  "~payload": EventPayload;
  "~entity": { kind: Kind; status: Status };
}

type TypeOf<Event> = Event extends { type: infer Type extends string } ? Type : never;

/** Stripe's events name their kind in `data.object.object`. */
type KindOf<Event> = Event extends { "~entity": { kind: infer Kind } } | { data: { object: { object: infer Kind } } }
  ? Kind
  : never;

/** "a.b.c" produces "a.*" and "a.b.*". */
type Prefixes<Type> = Type extends `${infer First}.${infer Rest}` ? `${First}.*` | `${First}.${Prefixes<Rest>}` : never;

type TypesMatching<Pattern> = Pattern extends `${infer Prefix}*` ? `${Prefix}${string}` : Pattern;

type Having<Event, Name, Wanted> = [Extract<Name, Wanted>] extends [never] ? never : Event;
type WithType<Event, Type> = Event extends unknown ? Having<Event, TypeOf<Event>, Type> : never;
type WithKind<Event, Kind> = Event extends unknown ? Having<Event, KindOf<Event>, Kind> : never;

/** The members that stand for every type that the union does not name. */
type WithAnyType<Event> = Event extends unknown ? (string extends TypeOf<Event> ? Event : never) : never;

type OrElse<Found, Fallback> = [Found] extends [never] ? Fallback : Found;

export type PayloadOf<Event> = Event extends { "~payload": infer EventPayload } ? EventPayload : Event;

/** Stripe's events hold their object in `data.object`. */
export type ObjectOf<Event> =
  PayloadOf<Event> extends infer Sent
    ? Sent extends { data: { object: infer VendorObject extends { object: string } } }
      ? VendorObject
      : Payload
    : never;

export type StatusOf<Event> = Event extends { "~entity": { status: infer Status extends string } } ? Status : string;

/** The patterns that an editor suggests. */
export type PatternOf<Event> = TypeOf<Event> | Prefixes<TypeOf<Event>> | "*";

export type AnyPattern<Event> = PatternOf<Event> | OtherName;

/** The kinds that an editor suggests. Others compile too, because a source's `entity` function may return any kind. */
export type EntityKindOf<Event> = Extract<KindOf<Event>, string> | OtherName;

/** The events that a pattern selects. A pattern that is not a literal may select any. A refresh is in no vendor's union. */
export type EventsMatching<Event, Pattern> = Pattern extends unknown
  ? string extends Pattern
    ? Event
    : Pattern extends "hookwell.refreshed"
      ? EventType<Pattern, Record<string, unknown>>
      : OrElse<WithType<Event, TypesMatching<Pattern>>, WithAnyType<Event>>
  : never;

/** The events that describe a kind of entity, or all events where the union does not say. */
export type EventsOfKind<Event, Kind> = OrElse<WithKind<Event, Kind>, Event>;

/** The pattern itself if it selects an event. Otherwise the valid ones, so that the compiler's error lists them. */
export type CheckedPattern<Event, Pattern> = Pattern extends unknown
  ? [EventsMatching<Event, Pattern>] extends [never]
    ? PatternOf<Event>
    : Pattern
  : never;
