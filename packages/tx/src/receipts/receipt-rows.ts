// What an attempt writes to the table `hookwell_receipts` in the app's database. Each run has a row under its
// `idempotencyKey`. For `onLatest`, the handler also has one row for each entity, which refuses an older state. The ids
// are keyed hashes, so the table holds nothing that names a person, and installations can share it.
import { createHmac } from "node:crypto";
import type { ClaimedRun } from "@hookwell/db";

export interface ReceiptRow {
  /** 32 hexadecimal digits. */
  id: string;
  /** When the event's key is pruned, in milliseconds since 1970. After that, the same key is a new event. */
  expiresAt: number;
  /** Both are 0 in a run's own row. */
  version: number;
  changedAtNs: string;
}

export interface Receipts {
  installation: number;
  /** See `ClaimedRun`. */
  renamedAt: string;
  rows: readonly ReceiptRow[];
}

export const idOfRun = ({ idempotencyKey }: { idempotencyKey: string }) => idempotencyKey.replaceAll("-", "");

const hash = (secret: string, ...parts: string[]) =>
  createHmac("sha256", secret).update(JSON.stringify(parts)).digest("hex");

/** A number that marks the rows which this installation may prune. */
export const installationOf = (secret: string) => Number.parseInt(hash(secret).slice(0, 12), 16);

/** The rows are sorted, so that two batches cannot lock them in opposite orders. */
export function receiptRows(
  secret: string,
  handler: string,
  keepMs: number,
  runs: readonly ClaimedRun[],
): ReceiptRow[] {
  const rows: ReceiptRow[] = [];
  for (const run of runs) {
    const { event, entity, peakChangedAtNs, replay } = run;
    const startedAt = run.startedAt.getTime();
    const keptFrom = replay ? startedAt : event.receivedAt.getTime();
    // A run can be older than its key, and its receipt must still last until the run is settled.
    const expiresAt = Math.ceil(Math.max(keptFrom + keepMs, startedAt + 1, event.receivedAt.getTime() + 1));
    rows.push({ id: idOfRun(run), expiresAt, version: 0, changedAtNs: "0" });
    if (!entity?.version || peakChangedAtNs === null) continue;
    rows.push({
      id: hash(secret, handler, event.source, event.tenant ?? "", entity.kind, entity.scope ?? "", entity.id).slice(
        0,
        32,
      ),
      expiresAt: Math.ceil(startedAt + keepMs),
      version: entity.version,
      changedAtNs: peakChangedAtNs,
    });
  }
  return rows.sort((left, right) => (left.id < right.id ? -1 : 1));
}
