import type { KeyedSubscription } from "@hookwell/core";
import { boolean, index, integer, text, uuid } from "drizzle-orm/pg-core";
import { checkStates, instant, json, privateSchema } from "./columns.ts";

const ROLES = ["ingest", "worker", "admin"] as const;
export type ProcessRole = (typeof ROLES)[number];

/** Deliveries that got 503 because of a fault in their source's set-up. */
export interface SourceFault {
  source: string;
  cause: "keys" | "provider" | "body_consumed";
  count: number;
}

/** The processes that are running, or have run in the last hour. See processes/presence.ts. */
export const processes = privateSchema.table(
  "processes",
  {
    id: uuid().primaryKey(),
    role: text({ enum: ROLES }).notNull(),
    host: text().notNull(),
    /** See format.ts. */
    format: integer().notNull(),
    startedAt: instant().notNull().defaultNow(),
    seenAt: instant().notNull().defaultNow(),
    expiresAt: instant().notNull(),
    /** The ids of its encryption keys, of which the first encrypts. Empty where encryption is off. */
    keyIds: integer().array().notNull().default([]),

    /** A worker's claims. They are renewed here, so that one write renews them all. */
    claims: uuid().array().notNull().default([]),
    /** The handlers that a worker runs, which `--only` may narrow. */
    serves: text().array().notNull().default([]),
    /** Every subscription in a worker's config. */
    subscriptions: json<readonly KeyedSubscription[]>().notNull().default([]),
    /** By source, the number of the deploy that a worker's reading belongs to. */
    deploys: json<Record<string, number>>().notNull().default({}),
    /** By handler, why a worker cannot use that handler's own database client. The texts quote no error message. */
    databaseProblems: json<Record<string, string>>().notNull().default({}),

    /** The sources for which an ingest receives deliveries. Null in any other row. */
    sources: text().array(),
    /** Whether it works only when it is called: an ingest that is mounted in an app, or a worker that drains. */
    onDemand: boolean().notNull().default(false),
    faults: json<SourceFault[]>().notNull().default([]),
  },
  (t) => [
    // Every dispatch reads the workers, and a serverless app can leave thousands of ingests.
    index("processes_role").on(t.role),
    checkStates("processes_known_role", t.role, ROLES),
  ],
);
