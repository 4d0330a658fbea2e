import { until } from "../../tests/harness/rig/index.ts";
import type { Cluster, Member } from "../cluster.ts";
import { type Fault, midWrite, replace } from "../faults/fault.ts";
import type { Version } from "./configs.ts";

const otherThan = (version: Version): Version => (version === "former" ? "latter" : "former");

function deployTo(worker: Member, version: Version, signal: "SIGKILL" | "SIGTERM" = "SIGTERM"): Promise<void> {
  worker.version = version;
  return replace(worker, signal);
}

/** A process keeps its version when another fault restarts it, so the versions also come back in any order. */
export function planDeploys({ ingests, workers }: Cluster): Record<string, Fault> {
  return {
    "deploy to one worker": (random) => {
      const worker = random.pick(workers);
      return midWrite([worker], () => deployTo(worker, otherThan(worker.version), random.pick(["SIGKILL", "SIGTERM"])));
    },
    "rolling deploy or rollback": (random) => {
      const order = random.shuffle(workers);
      const version = otherThan((order[0] as Member).version);
      // The ingests follow when their own lane next restarts them.
      for (const ingest of ingests) ingest.version = version;
      return midWrite(workers, async () => {
        for (const worker of order) await deployTo(worker, version);
      });
    },
  };
}

/** Leaves a worker of each version, so that every run has its handler. The latter starts last, and so reads the events. */
export async function finishDeploys({ workers: [first, second], database }: Cluster): Promise<void> {
  const countReindexes = async () =>
    (await database.sql`select from hookwell_private.audit where action = 'reindex'`).length;
  const before = await countReindexes();
  if (before === 0 || first?.version !== "former") await deployTo(first as Member, "former");
  // Other faults may have restarted a worker of the latter version before any deploy had finished its reindex.
  if (before === 0) await until(async () => (await countReindexes()) > before);
  await deployTo(second as Member, "latter");
}
