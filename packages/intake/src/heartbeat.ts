import { createPresence, type Database, type Keyring } from "@hookwell/db";
import type { SourceFaults } from "./source-faults.ts";

export const HEARTBEAT_MS = 5000;

/** Tells doctor and alerts that this ingest is running. A process may miss three beats before it counts as stopped. */
export function createHeartbeat(
  sql: Database,
  keyring: Keyring,
  sources: string[],
  onDemand: boolean,
  faults: SourceFaults,
) {
  const { announce, end } = createPresence(sql, {
    role: "ingest",
    keyring,
    validMs: 4 * HEARTBEAT_MS,
    sources,
    onDemand,
  });
  return { beat: async () => announce({ faults: faults.current(performance.now()) }), end };
}
