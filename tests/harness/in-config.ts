// What the *.config.ts fixtures share. It runs inside Hookwell's processes, whose folder is the stack's, and gates.ts
// is the test's side of it.
import { appendFileSync, existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { type RunContext, sql } from "hookwell";
import { toden } from "hookwell/providers";

export const KYC_SECRET = "kyc-secret";
export const kyc = toden("kyc", { secrets: KYC_SECRET });

/** Records a call, outside any transaction. */
export function note(fields: object): void {
  appendFileSync("notes", `${JSON.stringify({ ...fields, pid: process.pid, at: Date.now() })}\n`);
}

export const isOpen = (name: string) => existsSync(`gate-${name}`);

/** Holds a handler until the test opens this gate, or ends. */
export async function gate(name: string): Promise<void> {
  while (!isOpen(name) && !isOpen("all")) await sleep(10);
}

/** Writes a row to `effects` through `tx`. */
export function effect({ tx, event, entity }: Pick<RunContext<unknown>, "tx" | "event" | "entity">, handler?: string) {
  return tx.execute(sql`
    insert into effects (handler, key, entity, status)
    values (${handler ?? null}, ${event.key}, ${entity?.id ?? null}, ${entity?.status ?? null})`);
}
