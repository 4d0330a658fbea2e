import { sleep, until } from "../../tests/harness/rig/index.ts";
import type { Cluster } from "../cluster.ts";
import { AIM_MS, type Fault } from "../faults/fault.ts";
import type { AppDatabase } from "./app-database.ts";

/** The evidence is a handler's transaction that is open in that database. */
async function midWrite(app: AppDatabase, strike: () => unknown): Promise<boolean> {
  const landed = await until(() => app.isMidWrite, { deadlineMs: AIM_MS, everyMs: 2 });
  await strike();
  return landed === true;
}

export function planAppCrashes({ apps }: Cluster): Record<string, Fault> {
  const faults: Record<string, Fault> = {};
  for (const app of apps) {
    faults[`SIGKILL ${app.title}`] = (random) =>
      midWrite(app, async () => {
        app.primary.kill();
        await sleep(random.below(500));
        await app.primary.restart();
      });
    faults[`reply lost: a commit in ${app.title}`] = async () => (await app.loseReply(AIM_MS)) || undefined;
  }
  return faults;
}

export const dropAppsSilently = async ({ apps }: Cluster) =>
  !(await Promise.all(apps.map((app) => midWrite(app, () => app.relay.dropSilently())))).includes(false);
