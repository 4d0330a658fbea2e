import { until } from "../../tests/harness/rig/index.ts";
import type { Member } from "../cluster.ts";
import type { Random } from "../random.ts";

/** Injects a fault and ends it. Returns whether it provably interrupted work, or undefined if it was never injected. */
export type Fault = (random: Random) => Promise<boolean | undefined>;

/** How long a fault waits for work to interrupt. */
export const AIM_MS = 3000;

/** Waits for a handler's transaction to be open, and strikes then. That transaction is the evidence. */
export async function midWrite(workers: Member[], strike: () => Promise<unknown>): Promise<boolean> {
  const isMidWrite = () => workers.some((worker) => worker.proxy.handlerIsMidWrite);
  const landed = await until(isMidWrite, { deadlineMs: AIM_MS, everyMs: 5 });
  await strike();
  return landed === true;
}

export const replace = (member: Member, signal: "SIGKILL" | "SIGTERM") => member.stop(signal).then(member.start);
