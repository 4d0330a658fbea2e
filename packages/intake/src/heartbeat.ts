// The heartbeat tells doctor and alerts that this ingest is running, and which faults it has.
import { createPresence, type Database, type Keyring } from "@hookwell/db";
import { clockMs } from "@hookwell/service";
import type { SourceFaults } from "./source-faults.ts";

/** An ingest may miss three before it counts as stopped. */
export const HEARTBEAT_MS = 5000;

export function createHeartbeat(
  sql: Database,
  faults: SourceFaults,
  facts: { keyring: Keyring; sources: string[]; onDemand: boolean },
) {
  const presence = createPresence(sql, { role: "ingest", validMs: 4 * HEARTBEAT_MS, ...facts });
  let last = { atMs: Number.NEGATIVE_INFINITY, faults: "" };

  async function beat(): Promise<void> {
    const atMs = clockMs();
    const current = faults.current(atMs);
    await presence.announce({ faults: current });
    last = { atMs, faults: JSON.stringify(current) };
  }

  async function beatIfDue(): Promise<void> {
    const nowMs = clockMs();
    if (nowMs - last.atMs >= HEARTBEAT_MS || JSON.stringify(faults.current(nowMs)) !== last.faults) await beat();
  }

  return { beat, beatIfDue, end: presence.end };
}
