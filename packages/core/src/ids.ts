// Our own ids and a vendor's keys are all text. These types keep one from being passed where another is expected.
// An id gets its type from the schema's column when it is read, or from the schema of an operator's input.
// The mark is a plain property, because a declaration file cannot name another module's private symbol.

/** The number that Postgres gave an event, in decimal. */
export type EventId = string & { readonly __kind: "event id" };
export type RunId = string & { readonly __kind: "run id" };
/** The number that Postgres gave an entity. The vendor's name for the entity is its `id`. */
export type EntityRef = string & { readonly __kind: "entity ref" };

/** The vendor's id for an event. Any text can be one, except an id of ours. */
export type EventKey = string & { readonly __kind?: "event key" };

/** Postgres numbers rows from 1, so a scan that starts after this id reads them all. */
export const NO_EVENT = "0" as EventId;
export const NO_RUN = "0" as RunId;
export const NO_ENTITY = "0" as EntityRef;
