import { setTimeout as sleep } from "node:timers/promises";
import { defineConfig, PermanentError, type RunContext, sql } from "hookwell";
import { toden } from "hookwell/providers";
import { LEASE_MS, SECRET, type Trouble } from "./settings.ts";

const SLOW_MS = 120;

const kyc = toden("kyc", { secrets: SECRET });

const recording = (name: "every" | "latest") => ({
  name,
  concurrency: 16,
  // Faults spend attempts, and no run should be dead of them.
  retry: { attempts: 1000, delayMs: 100, maxDelayMs: 500 },
  async run({ event, entity, previousStatus, tx, attempt, idempotencyKey }: RunContext) {
    const trouble: Trouble = event.payload.trouble;
    if (trouble === "slow-before-write") await sleep(SLOW_MS);
    await tx.execute(sql`
      insert into effects (handler, run, key, entity, status, conflict, previous_status)
      values (${name}, ${idempotencyKey}, ${event.key}, ${entity?.id ?? null}, ${entity?.status ?? null},
        ${entity?.conflict ?? null}, ${previousStatus ?? null})`);
    if (trouble === "slow-after-write") await sleep(SLOW_MS);
    if (trouble === "fails-at-first" && attempt < 3) throw new Error("Not yet.");
    if (trouble === "fails-for-good" && name === "every") throw new PermanentError("Never.");
  },
});

export default defineConfig({
  sources: [kyc],
  handlers: [kyc.onEvery("verification.*", recording("every")), kyc.onLatest("verification", recording("latest"))],
  leaseMs: LEASE_MS,
  shutdownMs: 5000,
});
