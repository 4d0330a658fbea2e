// A process that drains is a worker only during each call. Between calls nothing is running, and that is no fault. So
// such an installation is judged by the time of its last drain.

import { drainGapMs } from "@hookwell/core";
import { desc } from "drizzle-orm";
import { p } from "../sql/aliases.ts";
import { COUNT, fromNow, isIn, secondsSince } from "../sql/conditions.ts";
import { fragment } from "../sql/fragment.ts";
import { fields } from "../sql/lists.ts";
import { onlyRow, type Queryable } from "../sql/queryable.ts";
import { isLive, isLiveWorker } from "./presence.ts";

const isWorker = isIn(p.role, "worker");

/** A condition on `p`: it is a live worker, or has drained within that time. */
export const isWorking = (gapMs: number) => fragment<boolean>`
  ${isWorker} and case when ${p.onDemand} then ${p.seenAt} > ${fromNow(-gapMs)} else ${isLive} end`;

export type WorkerStatus = Awaited<ReturnType<typeof readWorkerStatus>>;

export async function readWorkerStatus(sql: Queryable, gapMs = drainGapMs()) {
  const status = fields({
    /** The live workers, and the processes that have drained lately. */
    working: fragment<number>`(select ${COUNT} from ${p} where ${isWorking(gapMs)})`,
    /** Null unless the installation relies on drains: no other worker is live, or has been since the last drain. */
    lastDrainSeconds: fragment<number | null>`(
      select case when ${p.onDemand} then ${secondsSince(p.seenAt)} end from ${p} where ${isWorker}
      order by (${isLiveWorker} and not ${p.onDemand}) desc, ${desc(p.seenAt)} limit 1
    )`,
  });
  return onlyRow(await sql`select ${status}`);
}
