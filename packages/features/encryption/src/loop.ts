import type { Database, Duty, Keyring } from "@hookwell/db";
import { type Log, pause } from "@hookwell/service";
import { reencrypt } from "./reencrypt.ts";

const REENCRYPT_EVERY_MS = 5000;
const DRAIN_REST_MS = 300_000;

/** Moves stored rows to the current key. It rests for as long as each batch took, to leave Postgres room for new events. */
export function reencryptionLoop(sql: Database, keyring: Keyring, log: Log, signal: AbortSignal): Duty {
  async function runOnce(): Promise<void> {
    let rows = 0;
    let startedAt = performance.now();
    for await (const written of reencrypt(sql, keyring)) {
      rows += written;
      await pause(performance.now() - startedAt, signal);
      if (signal.aborted) break;
      startedAt = performance.now();
    }
    if (rows > 0) log.info({ rows }, "re-encrypted");
  }
  // A new key has a turn of its own, so that its first pass waits for no rest.
  const turn = { name: `re-encryption ${keyring.current?.id}`, restMs: DRAIN_REST_MS };
  return { everyMs: REENCRYPT_EVERY_MS, turn, runOnce };
}
