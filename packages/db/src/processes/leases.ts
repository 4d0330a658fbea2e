// A worker's presence is its *lease*: while it is live, its claims are valid and its subscriptions count.

import type { KeyedSubscription } from "@hookwell/core";
import type { Column, SQL } from "drizzle-orm";
import { PREFER_INDEXES } from "../planner.ts";
import { processes } from "../schema/processes.ts";
import { handlers, runs } from "../schema/runs.ts";
import { p } from "../sql/aliases.ts";
import { isIn, jsonb } from "../sql/conditions.ts";
import { type Fragment, fragment } from "../sql/fragment.ts";
import {
  arrayOf,
  assignments,
  columnsOf,
  definitionsOf,
  fields,
  fromExcluded,
  list,
  type RowOf,
} from "../sql/lists.ts";
import { onlyRow, type Queryable } from "../sql/queryable.ts";
import { isDeployed, type Presence } from "./presence.ts";

/** Where a handler's row has each part of its subscription. */
export const SUBSCRIPTION = {
  handler: handlers.name,
  source: handlers.source,
  patterns: handlers.patterns,
  entityKind: handlers.entityKind,
  key: handlers.subscription,
  timer: handlers.timer,
} satisfies Record<keyof KeyedSubscription, Column>;

/** A JSON list of subscriptions, such as `p.subscriptions`, as a table in a FROM clause. */
export function subscriptionsIn(json: Column | SQL) {
  return Object.assign(
    fragment`jsonb_to_recordset(${json}) as subscribed (${definitionsOf(SUBSCRIPTION)})`,
    columnsOf("subscribed", SUBSCRIPTION),
  );
}

/** Whether the config of the worker `p` has this handler. */
export function hasHandler(name: string | SQL) {
  const key: keyof KeyedSubscription = "handler";
  return fragment<boolean>`${p.subscriptions} @> jsonb_build_array(jsonb_build_object(${key}::text, ${name}::text))`;
}

export interface WorkerLease {
  presence: Presence;
  subscriptions: readonly KeyedSubscription[];
  /** By source, the deploy that its reading belongs to. Each renewal records the current entries. */
  deploys: ReadonlyMap<string, number>;
  /** By handler, why its own database client cannot be used. Each renewal records the current entries. */
  databaseProblems: ReadonlyMap<string, string>;
  /** The handlers that it runs. Each renewal records the current names. */
  serves: ReadonlySet<string>;
}

export interface Renewal<Selection> {
  tokens: string[];
  /** How long the lease lasts, if not as long as usual. */
  validMs?: number;
  /** How long ago its last drain was. */
  idleMs?: number;
  /** What to read in the same statement. */
  also?: Selection;
}

/** A handler is defined by the live worker that started last, so the version that survives a deploy wins. */
function registerHandlers({ subscriptions }: WorkerLease) {
  const given = subscriptionsIn(jsonb(subscriptions));
  const columns = list(...Object.values(SUBSCRIPTION));
  const ownStart = fragment`select ${processes.startedAt} from announced`;
  return fragment`
    insert into ${handlers} (${columns})
    select * from ${given}
    where not exists (select from ${p} where ${isIn(p.role, "worker")} and ${isDeployed} and ${p.startedAt} > (${ownStart}) and ${hasHandler(given.handler)})
    except select ${columns} from ${handlers}
    order by 1
    on conflict (${handlers.name}) do update
    set ${assignments(handlers, fromExcluded(handlers, "source", "patterns", "entityKind", "subscription", "timer"))}`;
}

/**
 * Registers a worker and its subscriptions, or renews its lease and claims. `lost` has the tokens that are not valid. It is
 * one statement, because behind a pooler each statement with parameters costs a round trip.
 */
export async function renewLease<Selection extends Record<string, Fragment>>(
  sql: Queryable,
  lease: WorkerLease,
  { tokens, validMs, idleMs, also = {} as Selection }: Renewal<Selection>,
) {
  const facts = {
    claims: tokens,
    serves: [...lease.serves],
    deploys: Object.fromEntries(lease.deploys),
    databaseProblems: Object.fromEntries(lease.databaseProblems),
  };
  const lost = fragment<string[]>`array(
    select unnest(${arrayOf(runs.claim, tokens)}) except select ${runs.claim} from ${runs} where ${isIn(runs.state, "running")}
  )::text[]`;
  const [, rows] = await sql.batch([
    sql`select ${PREFER_INDEXES}`,
    sql<(RowOf<Selection> & { lost: string[] })[]>`
      with announced as (${lease.presence.announce(facts, { validMs, idleMs })} returning ${processes.startedAt}), registered as (${registerHandlers(lease)})
      select ${fields({ ...also, lost })}`,
  ]);
  return onlyRow(rows);
}
