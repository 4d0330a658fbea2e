// Each process keeps a row that says what it is and has, and renews it every few seconds. It is *live* until that row
// expires, so one that dies needs nobody to clean up after it.

import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { drainGapMs } from "@hookwell/core";
import { desc, eq, lt, type SQLWrapper } from "drizzle-orm";
import { FORMAT } from "../format.ts";
import { type ProcessRole, processes } from "../schema/processes.ts";
import { p } from "../sql/aliases.ts";
import { allOf, fromNow, isIn, NOW } from "../sql/conditions.ts";
import { fragment } from "../sql/fragment.ts";
import type { Queryable, Statement } from "../sql/queryable.ts";
import type { Keyring } from "../store/content/keyring.ts";

const KEPT_MS = 60 * 60_000;

/** Conditions on `p`. */
export const isLive = fragment<boolean>`${p.expiresAt} > now()`;
export const isLiveWorker = fragment<boolean>`${isIn(p.role, "worker")} and ${isLive}`;

/** It works only when it is called, was called within that time, and has not stopped. `end` makes the two times equal. */
export const isBetweenCalls = (withinMs: number) =>
  fragment<boolean>`${p.onDemand} and ${p.expiresAt} > ${p.seenAt} and ${p.seenAt} > ${fromNow(-withinMs)}`;

/**
 * A process that drains is idle between its calls, and its lease expires. But what it has deployed must stand meanwhile,
 * or an instance of the deploy before would take the pause for a rollback. That ends when it stops.
 */
export const isDeployed = fragment<boolean>`(${isLive} or (${isIn(p.role, "worker")} and ${isBetweenCalls(drainGapMs())}))`;

/** What only the processes of one role say. */
type Facts = Partial<
  Pick<
    typeof processes.$inferInsert,
    "claims" | "serves" | "subscriptions" | "deploys" | "databaseProblems" | "sources" | "onDemand" | "faults"
  >
>;

export interface PresenceOptions extends Facts {
  role: ProcessRole;
  keyring: Keyring;
  /** How long the process is live after each announcement. */
  validMs: number;
}

export interface Presence {
  id: string;
  /** Creates or renews the row, with the facts that change while the process runs. It was last at work `idleMs` ago. */
  announce(facts?: Facts, times?: { validMs?: number; idleMs?: number }): Statement & SQLWrapper;
  end(): Promise<void>;
}

/** It writes nothing until the first announcement. */
export function createPresence(sql: Queryable, { keyring, validMs, ...fixed }: PresenceOptions): Presence {
  const id = randomUUID();
  const identity = { ...fixed, id, host: hostname(), format: FORMAT };
  let firstAtMs: number | undefined;
  return {
    id,
    announce(facts, times = {}) {
      firstAtMs ??= Date.now();
      const current = {
        ...facts,
        keyIds: keyring.keyIds,
        seenAt: fromNow(-(times.idleMs ?? 0)),
        expiresAt: fromNow(times.validMs ?? validMs),
      };
      // The row of a process that was frozen for long has been pruned, and it must not return as the newest.
      const startedAt = fromNow(fixed.onDemand ? Math.min(firstAtMs - Date.now(), 0) : 0);
      return sql
        .insert(processes)
        .values({ ...identity, ...current, startedAt })
        .onConflictDoUpdate({ target: processes.id, set: current });
    },
    async end() {
      await sql.update(processes).set({ seenAt: NOW, expiresAt: NOW }).where(eq(processes.id, id));
    },
  };
}

/** What follows the select list of a query for the ingest that was seen most recently. */
export const fromLastIngest = fragment`from ${p} where ${isIn(p.role, "ingest")} order by ${desc(p.seenAt)} limit 1`;

/** The last ingest's row stays, because it shows what kind of ingest this deployment expects. */
export async function pruneProcesses(sql: Queryable): Promise<void> {
  const isNotLastIngest = fragment`${processes.id} is distinct from (select ${p.id} ${fromLastIngest})`;
  await sql.delete(processes).where(allOf(lt(processes.expiresAt, fromNow(-KEPT_MS)), isNotLastIngest));
}
