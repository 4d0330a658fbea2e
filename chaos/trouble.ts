// What the handlers do when an event asks for trouble. Every failure comes after the write, which must then be undone.
import { setTimeout as sleep } from "node:timers/promises";
import { type BatchContext, PermanentError, type RunContext } from "hookwell";
import type { BatchTrouble, Trouble } from "./settings.ts";

const SLOW_MS = 120;

export async function causeTrouble(
  { event, attempt }: Pick<RunContext, "event" | "attempt">,
  mayFailForGood: boolean,
  write: () => Promise<unknown>,
): Promise<void> {
  const trouble: Trouble = event.payload.trouble;
  if (trouble === "slow-before-write") await sleep(SLOW_MS);
  await write();
  if (trouble === "slow-after-write") await sleep(SLOW_MS);
  if (trouble === "fails-at-first" && attempt < 3) throw new Error("Not yet.");
  if (trouble === "fails-for-good" && mayFailForGood) throw new PermanentError("Never.");
}

export async function causeBatchTrouble(runs: BatchContext["runs"], mayFailForGood: boolean): Promise<void> {
  const troubled = (trouble: BatchTrouble) => runs.filter(({ event }) => event.payload.batchTrouble === trouble);
  if (troubled("slow-after-write").length > 0) await sleep(SLOW_MS);
  if (troubled("fails-at-first").some(({ attempt }) => attempt < 3)) throw new Error("Not yet.");
  if (troubled("fails-for-good").length > 0 && mayFailForGood) throw new PermanentError("Never.");
}
