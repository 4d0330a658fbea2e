// Every way to select events. An entry of EVENT_FILTERS is a field of the API, a flag and a field of the console's form,
// for the list of events, replay, cancel and export alike. To add a filter, add an entry.

import { type EventId, indexableId, ORDERINGS } from "@hookwell/core";
import {
  AWAITS_RETRY,
  allOf,
  d,
  e,
  exactTime,
  type Fragment,
  fragment,
  IS_DEFERRED,
  isAnyOf,
  isIn,
  type Queryable,
  r,
} from "@hookwell/db";
import { z } from "zod";
import {
  EVENT_STATES,
  hasRun,
  hasState,
  isOfSubject,
  readStoredSubject,
  readTypes,
  type SubjectFilter,
} from "./event-conditions.ts";
import { readPeriod } from "./period.ts";
import { eventId, name, rowId, tenantId, typed } from "./schemas/common.ts";

export interface Filter<Schema extends z.ZodType = z.ZodType, Value = never> {
  schema: Schema;
  /** For the OpenAPI document. */
  description?: string;
  /** The name of the flag's value, and its help. Null for a filter that only the console's links use. */
  flag: [value: string, help: string] | null;
  /** The console's field. With `options` it is a list to choose from. One that `isHidden` appears once a link sets it. */
  field: { label: string; hint?: string; options?: readonly string[]; isHidden?: boolean };
  /** Set if only a dispatched event can match. With `"dispatches"`, `where` is a condition on `d`, and otherwise on `e`. */
  needs?: "dispatches" | "runs";
  /** Turns what was typed into what is stored. Undefined matches every event. */
  read?(typed: z.output<Schema>, sql: Queryable): unknown;
  where(value: Value): Fragment;
}

const defineFilter = <Schema extends z.ZodType, Value = z.output<Schema>>(
  filter: Filter<Schema, Value> & {
    read?(typed: z.output<Schema>, sql: Queryable): Value | Promise<Value | undefined>;
  },
): Filter<Schema, Value> => filter;

const oneOf = <const Values extends readonly [string, ...string[]]>(values: Values) =>
  z.preprocess((value: string) => (typeof value === "string" ? value.toLowerCase() : value), z.enum(values));

const MODE_FILTERS = ["own", "other"] as const;

/** In the order of a command's help. */
export const EVENT_FILTERS = {
  source: defineFilter({
    schema: name,
    flag: ["name", "events of this source"],
    field: { label: "Source" },
    where: (source) => fragment`${e.source} = ${source}`,
  }),
  tenant: defineFilter({
    schema: tenantId,
    flag: ["id", "of this tenant"],
    field: { label: "Tenant" },
    // The second condition is that of the partial index.
    where: (tenant) => fragment`${e.tenant} = ${tenant} and ${e.tenant} <> ''`,
  }),
  type: defineFilter({
    schema: name,
    description: "A type, or a prefix such as `message.*`",
    flag: ["type", "of this type, or with a prefix such as 'message.*'"],
    field: { label: "Type", hint: "message.*" },
    read: (pattern, sql) => readTypes(sql, [pattern]),
    where: (types: readonly string[]) => isAnyOf(e.type, types),
  }),
  state: defineFilter({
    schema: oneOf(EVENT_STATES),
    flag: ["state", "pending, done or dead"],
    field: { label: "State", options: EVENT_STATES },
    where: hasState,
  }),
  ordering: defineFilter({
    schema: oneOf(ORDERINGS),
    flag: ["ordering", "applied, stale or unordered"],
    field: { label: "Ordering", options: ORDERINGS },
    needs: "dispatches",
    where: (ordering) => fragment`${d.ordering} = ${ordering}`,
  }),
  mode: defineFilter({
    schema: oneOf(MODE_FILTERS),
    description: "`other` for the events that the source's `mode` kept from the handlers, or `own` for the rest",
    flag: ["mode", "other for the events that the source's mode kept from the handlers, or own"],
    field: { label: "Mode", options: MODE_FILTERS, isHidden: true },
    needs: "dispatches",
    where: (mode) => (mode === "other" ? fragment`${d.otherMode}` : fragment`not ${d.otherMode}`),
  }),
  entity: defineFilter({
    schema: typed,
    description: "An entity's id",
    flag: ["id", "about the entity with this id"],
    field: { label: "Entity id" },
    needs: "dispatches",
    read: indexableId,
    where: (id) => fragment`${d.entityId} = ${id}`,
  }),
  subject: defineFilter({
    schema: typed,
    description: "Whose personal data it is",
    flag: ["subject", "holding this person's data"],
    field: { label: "Subject" },
    needs: "dispatches",
    read: (subject, sql) => readStoredSubject(sql, subject),
    where: (subject: SubjectFilter) => isOfSubject(subject),
  }),
  key: defineFilter({
    schema: typed,
    description: "The provider's id for the event",
    flag: ["key", "with this key, which is the provider's id for the event"],
    field: { label: "Key" },
    read: indexableId,
    where: (key) => fragment`${e.key} = ${key}`,
  }),
  id: defineFilter({
    schema: eventId,
    description: "One event",
    flag: ["id", "with this Hookwell event id"],
    field: { label: "Event id", isHidden: true },
    where: (id) => fragment`${e.id} = ${id}`,
  }),
  since: defineFilter({
    schema: name,
    description: "Received at or after: ISO 8601 (UTC without a zone), a Unix time, or an age such as `6h`",
    flag: ["time", "received at or after: ISO 8601, or an age such as 6h"],
    field: { label: "Since", hint: "6h, or a UTC time" },
    where: (since) => fragment`${e.receivedAt} >= ${exactTime(since)}`,
  }),
  until: defineFilter({
    schema: name,
    description: "Received before",
    flag: ["time", "received before"],
    field: { label: "Until", hint: "now, or a UTC time" },
    where: (until) => fragment`${e.receivedAt} < ${exactTime(until)}`,
  }),
};

/** Only the list of events has these. A change names one handler, and selects its runs by `state`. */
export const RUN_FILTERS = {
  deadIn: defineFilter({
    schema: name,
    description: "Only events with a dead run of this handler, or with `*` of any handler",
    flag: ["handler", "with a dead run of this handler, or with '*' of any handler"],
    field: { label: "Dead in handler", hint: "A name, or * for any" },
    where: (handler) => hasRun(handler, isIn(r.state, "dead")),
  }),
  errorGroup: defineFilter({
    schema: rowId,
    description: "With `deadIn`, only the runs in this group of `/dead-runs`",
    flag: ["group", "with --dead-in, in this group of `hookwell dead-runs`"],
    field: { label: "Error group", isHidden: true },
    // Errors may be encrypted, so the list itself finds the group's events.
    where: (ids: readonly EventId[]) => isAnyOf(e.id, ids),
  }),
  retryingIn: defineFilter({
    schema: name,
    description: "Like `deadIn`, for a run that waits for its retry",
    flag: null,
    field: { label: "Retrying in handler", isHidden: true },
    where: (handler) => hasRun(handler, isIn(r.state, "pending"), AWAITS_RETRY),
  }),
  scheduledIn: defineFilter({
    schema: name,
    description: "Like `deadIn`, for a run that waits on purpose",
    flag: ["handler", "with a timer, a delayed task or another run of this handler that waits on purpose"],
    field: { label: "Scheduled in handler", isHidden: true },
    where: (handler) =>
      hasRun(handler, fragment`${isIn(r.state, "scheduled")} or (${isIn(r.state, "pending")} and ${IS_DEFERRED})`),
  }),
  waitingIn: defineFilter({
    schema: name,
    description: "Like `deadIn`, for a run that is due and has not started",
    flag: null,
    field: { label: "Waiting in handler", isHidden: true },
    needs: "runs",
    where: (handler) => hasRun(handler, isIn(r.state, "pending"), fragment`${r.dueAt} <= now()`),
  }),
};

type Filters = typeof EVENT_FILTERS & typeof RUN_FILTERS;

/** Ids are as they are stored, and times are ISO 8601. */
export type EventFilter = { [Name in keyof Filters]?: Parameters<Filters[Name]["where"]>[0] } & { exceptType?: string };

type Table = Record<string, Filter>;

/** A table's entries, starting with those in `first`. */
export const inOrder = (table: Table, first: readonly string[] = []) =>
  [...new Set([...first, ...Object.keys(table)])].map((name) => [name, table[name] as Filter] as const);

export function schemasOf<Of extends Table>(table: Of, first?: (keyof Of & string)[]) {
  const fields = inOrder(table, first).map(([name, { schema, description }]) => [
    name,
    description ? schema.optional().describe(description) : schema.optional(),
  ]);
  return Object.fromEntries(fields) as { [Name in keyof Of]: z.ZodOptional<Of[Name]["schema"]> };
}

export const eventFilters = z.strictObject(
  // A generated client may take these by their position.
  schemasOf(EVENT_FILTERS, ["id", "source", "tenant", "type", "state", "ordering", "key", "entity", "subject"]),
);

export function flagsOf(table: Table): Record<string, string> {
  const dashed = (name: string) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  return Object.fromEntries(
    inOrder(table).flatMap(([name, { flag }]) => (flag ? [[`--${dashed(name)} <${flag[0]}>`, flag[1]]] : [])),
  );
}

/** The entries for which `values` has a value, with that value. */
const given = (values: Record<string, unknown>) =>
  inOrder({ ...EVENT_FILTERS, ...RUN_FILTERS })
    .filter(([name]) => values[name] !== undefined)
    .map(([name, filter]) => ({ ...filter, name, value: values[name] as never }));

/** Turns filters as they were typed into the values that are stored. */
export async function readFilter(sql: Queryable, typed: z.output<typeof eventFilters>): Promise<EventFilter> {
  const filter: Record<string, unknown> = {};
  // The two ends of the period are read together, so that ages count from the same moment.
  for (const { name, value, read } of given({ ...typed, ...readPeriod(typed) })) {
    filter[name] = read ? await read(value, sql) : value;
  }
  return filter;
}

/** Whether the filter can miss events that await dispatch. */
export const needsDispatch = (filter: EventFilter) => given(filter).some(({ needs }) => needs);

/** A condition on `e`. */
export function matches({ exceptType, ...filter }: EventFilter): Fragment<boolean> {
  const conditions = (onDispatches: boolean) =>
    given(filter)
      .filter(({ needs }) => (needs === "dispatches") === onDispatches)
      .map(({ where, value }) => where(value));
  const dispatched = conditions(true);
  return allOf(
    ...conditions(false),
    exceptType && fragment`${e.type} <> ${exceptType}`,
    dispatched.length > 0 && fragment`${e.id} in (select ${d.eventId} from ${d} where ${allOf(...dispatched)})`,
  );
}
