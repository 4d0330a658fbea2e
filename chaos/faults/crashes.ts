// Faults that end or redeploy a process, wipe the queue or lose a reply. They overlap with each other.

import { type Server, sleep, until, withRedis } from "../../tests/harness/rig/index.ts";
import { planAppCrashes } from "../apps/faults.ts";
import type { Cluster, Member } from "../cluster.ts";
import { planDeploys } from "../deploys/faults.ts";
import type { CommitKind } from "../proxy.ts";
import { LEASE_MS } from "../settings.ts";
import { AIM_MS, type Fault, midWrite, replace } from "./fault.ts";

/** The faults of a lane take turns. Lanes run side by side, so their faults overlap. */
export interface Lane {
  /** The mean pause before each fault. */
  pauseMs: number;
  faults: Record<string, Fault>;
}

/** How long a frozen worker waits for its runs to be finished elsewhere. */
const OVERTAKE_MS = 6000;

/**
 * Injects the fault while a commit is on its way to Postgres. The evidence is that Postgres then committed a change.
 */
async function atCommit(member: Member, kind: CommitKind, strike: () => Promise<boolean>) {
  let struck: Promise<boolean> | undefined;
  const onSent = () => {
    struck = strike();
  };
  const committed = await member.proxy.trap({ kind, onSent }, AIM_MS);
  return struck && (await struck) && committed;
}

/** The evidence is a delivery that was under way and never got its reply. */
async function killIngest(ingest: Member): Promise<boolean> {
  await until(() => ingest.deliveries.size > 0, { deadlineMs: AIM_MS, everyMs: 3 });
  const underWay = Promise.all(ingest.deliveries);
  await replace(ingest, "SIGKILL");
  return (await underWay).includes(false);
}

/**
 * Keeps a worker frozen until the other worker has finished its runs. The evidence is a receipt that it then writes and
 * Postgres refuses. A lease renewal would tell it of the lost claim first, so renewals are delayed when it
 * wakes.
 */
async function freeze({ program, proxy }: Member, { database: { sql } }: Cluster): Promise<boolean> {
  program.signalGroup("SIGSTOP");
  await sleep(LEASE_MS / 2);
  // Another lane may have killed Postgres.
  const running = await sql`select id from hookwell_private.runs where state = 'running'`.catch(() => []);
  const ids = running.map((run) => run.id);
  const open = () => sql`
    select from hookwell_private.runs where id = any (${ids}::bigint[]) and state in ('pending', 'running') limit 1`;
  await sleep(LEASE_MS);
  await until(async () => (await open().catch(() => undefined))?.length === 0, {
    deadlineMs: OVERTAKE_MS,
    everyMs: 200,
  });
  const before = proxy.seen.claimLost;
  const letThrough = proxy.delayRenewals();
  program.signalGroup("SIGCONT");
  const landed = await until(() => proxy.seen.claimLost > before, { deadlineMs: LEASE_MS, everyMs: 50 });
  letThrough();
  return landed === true;
}

/** The evidence is an active job among those that were wiped. */
async function flushRedis(server: Server): Promise<boolean> {
  const replies = await withRedis(server, (redis) => redis.multi().keys("*:active").flushall().exec());
  return Object(replies?.[0]?.[1]).length > 0;
}

async function flushPostgresQueue({ database }: Cluster): Promise<boolean> {
  await database.reachable();
  // It may lose a deadlock to a worker, and then has wiped nothing.
  const jobs = await database.sql`delete from bullmq.job returning state`.catch((error) =>
    error.code === "40P01" ? [] : Promise.reject(error),
  );
  return jobs.some((job) => job.state === "active");
}

export function planLanes(cluster: Cluster): Lane[] {
  const { database, redis, ingests, workers } = cluster;

  const crash =
    (servers: { primary: Server }): Fault =>
    (random) =>
      midWrite(workers, async () => {
        servers.primary.kill();
        await sleep(random.below(500));
        await servers.primary.restart();
      });

  const flush: Fault = async () => {
    await until(() => workers.some((worker) => worker.proxy.handlerIsMidWrite), { deadlineMs: AIM_MS, everyMs: 5 });
    return redis ? flushRedis(redis.primary) : flushPostgresQueue(cluster);
  };

  const stopWorker =
    (signal: "SIGKILL" | "SIGTERM"): Fault =>
    (random) => {
      const worker = random.pick(workers);
      return midWrite([worker], () => replace(worker, signal));
    };

  const loseReply =
    (members: Member[], kind: CommitKind): Fault =>
    async (random) => {
      let sent = false;
      const onSent = () => {
        sent = true;
      };
      const committed = await random.pick(members).proxy.trap({ kind, onSent, losesReply: true }, AIM_MS);
      return sent ? committed : undefined;
    };

  return [
    {
      pauseMs: 2500,
      faults: {
        "SIGKILL ingest": (random) => killIngest(random.pick(ingests)),
        "SIGTERM ingest": (random) => {
          const ingest = random.pick(ingests);
          return atCommit(ingest, "ingest", () => replace(ingest, "SIGTERM").then(() => true));
        },
      },
    },
    {
      pauseMs: 1000,
      faults: {
        "SIGKILL worker": stopWorker("SIGKILL"),
        "SIGTERM worker": stopWorker("SIGTERM"),
        ...planDeploys(cluster),
        // Frozen with a claim on its way, it wakes to run what another worker has since finished.
        "worker frozen past its lease": (random) => {
          const worker = random.pick(workers);
          return atCommit(worker, "claim", () => freeze(worker, cluster));
        },
      },
    },
    {
      pauseMs: 2500,
      faults: {
        "SIGKILL Postgres": crash(database),
        ...(redis && { "SIGKILL Redis": crash(redis) }),
        "queue wiped": flush,
      },
    },
    { pauseMs: 1500, faults: planAppCrashes(cluster) },
    {
      pauseMs: 500,
      faults: {
        "reply lost: ingest's commit": loseReply(ingests, "ingest"),
        "reply lost: a claim's commit": loseReply(workers, "claim"),
        "reply lost: a handler's commit": loseReply(workers, "handler"),
      },
    },
  ];
}
