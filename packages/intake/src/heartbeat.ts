import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { type Database, endHeartbeat, recordHeartbeat } from "@hookwell/db";
import type { SourceFaults } from "./source-faults.ts";

export const HEARTBEAT_MS = 5000;

/** Tells doctor and alerts that this ingest is running. A process may miss three beats before it counts as stopped. */
export function createHeartbeat(sql: Database, sources: readonly string[], onDemand: boolean, faults: SourceFaults) {
  const heartbeat = { id: randomUUID(), host: hostname(), sources, onDemand, validMs: 4 * HEARTBEAT_MS };
  return {
    beat: () => recordHeartbeat(sql, { ...heartbeat, faults: faults.current(performance.now()) }),
    end: () => endHeartbeat(sql, heartbeat.id),
  };
}
