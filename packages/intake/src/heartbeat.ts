// The heartbeat tells doctor and alerts that this ingest is running, and which faults it has.
import { checkFormat, createPresence, type Database, type Keyring } from "@hookwell/db";
import { clockMs } from "@hookwell/service";
import type { SourceFaults } from "./source-faults.ts";

/** An ingest may miss three before it counts as stopped. */
export const HEARTBEAT_MS = 5000;

/** A migration waits for a live ingest. This is a little less than the time for which one heartbeat keeps it live. */
const FORMAT_TRUSTED_MS = 3 * HEARTBEAT_MS;

export function createHeartbeat(
  sql: Database,
  faults: SourceFaults,
  facts: { keyring: Keyring; sources: string[]; onDemand: boolean },
) {
  const presence = createPresence(sql, { role: "ingest", validMs: 4 * HEARTBEAT_MS, ...facts });
  let last = { atMs: Number.NEGATIVE_INFINITY, faults: "" };
  let formatKnownAtMs = Number.NEGATIVE_INFINITY;

  /** Throws if a later release has migrated the database while this ingest was frozen or cut off. Usually it sends no query. */
  async function confirmFormat(): Promise<void> {
    const atMs = clockMs();
    if (atMs - formatKnownAtMs < FORMAT_TRUSTED_MS) return;
    await checkFormat(sql, "ingest");
    formatKnownAtMs = atMs;
  }

  async function beat(): Promise<void> {
    await confirmFormat();
    const atMs = clockMs();
    const current = faults.current(atMs);
    await presence.announce({ faults: current });
    last = { atMs, faults: JSON.stringify(current) };
    formatKnownAtMs = atMs;
  }

  async function beatIfDue(): Promise<void> {
    const nowMs = clockMs();
    if (nowMs - last.atMs >= HEARTBEAT_MS || JSON.stringify(faults.current(nowMs)) !== last.faults) await beat();
  }

  return { beat, beatIfDue, confirmFormat, end: presence.end };
}
