import { Redis } from "ioredis";
import type { Cluster, Member } from "./cluster.ts";
import type { CommitKind } from "./proxy.ts";
import type { Random } from "./random.ts";
import { type Server, sleep, until } from "./rig/index.ts";
import { LEASE_MS } from "./settings.ts";

/** Strikes, heals, and says whether there is evidence that it landed mid-work. Undefined where it never struck. */
export type Fault = (random: Random) => Promise<boolean | undefined>;

/** The faults of a lane take turns. Lanes run side by side, so their faults overlap. */
export interface Lane {
  /** The mean pause between two faults. */
  pauseMs: number;
  faults: Record<string, Fault>;
}

/** How long a fault waits for work to interrupt. */
const AIM_MS = 3000;

/** The evidence is a handler's transaction, open at the moment of the blow, and so also a job that is active. */
async function midWrite(workers: Member[], strike: () => Promise<unknown>): Promise<boolean> {
  const isMidWrite = () => workers.some((worker) => worker.proxy.handlerIsMidWrite);
  const landed = await until(isMidWrite, { deadlineMs: AIM_MS, everyMs: 5 });
  await strike();
  return landed === true;
}

const replace = (member: Member, signal: "SIGKILL" | "SIGTERM") => member.stop(signal).then(member.start);

/** Strikes as a commit goes to Postgres. The evidence is that Postgres then committed a change. */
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

/** Gives a way to list the runs for which a worker has logged `message` from now on. */
function watchRuns({ program }: Member, message: string): () => string[] {
  const start = program.output.length;
  const line = new RegExp(`"runId":"(\\d+)".*"msg":"${message}"`, "g");
  return () => [...program.output.slice(start).matchAll(line)].map(([, runId]) => String(runId));
}

/**
 * The evidence is a run whose claim another worker found expired, and which this one then tried to end. A renewal
 * would warn it off first, so renewals are held back as it wakes, and only the check in the commit stands in its way.
 */
async function freeze(worker: Member, others: Member[], forMs: number): Promise<boolean> {
  worker.program.signalGroup("SIGSTOP");
  const expired = others.map((other) => watchRuns(other, "claim expired"));
  await sleep(forMs);
  const taken = new Set(expired.flatMap((list) => list()));
  const lost = watchRuns(worker, "run lost");
  const letThrough = worker.proxy.delayRenewals();
  worker.program.signalGroup("SIGCONT");
  const landed = await until(() => lost().some((runId) => taken.has(runId)), { deadlineMs: AIM_MS, everyMs: 100 });
  letThrough();
  return landed === true;
}

/** The evidence is an active job among those that were wiped. */
async function flushRedis({ url }: Server): Promise<boolean> {
  const redis = new Redis(url);
  const replies = await redis.multi().keys("*:active").flushall().exec();
  redis.disconnect();
  return Object(replies?.[0]?.[1]).length > 0;
}

async function flushPostgresQueue({ sql }: Cluster): Promise<boolean> {
  // It may lose a deadlock to a worker, and then has wiped nothing.
  const jobs = await sql`delete from bullmq.job returning state`.catch((error) =>
    error.code === "40P01" ? [] : Promise.reject(error),
  );
  return jobs.some((job) => job.state === "active");
}

export function planLanes(cluster: Cluster): Lane[] {
  const { postgres, redis, ingests, workers } = cluster;

  const crash =
    (server: Server): Fault =>
    (random) =>
      midWrite(workers, async () => {
        server.kill();
        await sleep(random.below(1000));
        await server.restart();
      });

  const flush: Fault = async () => {
    await until(() => workers.some((worker) => worker.proxy.handlerIsMidWrite), { deadlineMs: AIM_MS, everyMs: 5 });
    return redis ? flushRedis(redis) : flushPostgresQueue(cluster);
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
      pauseMs: 5000,
      faults: {
        "SIGKILL ingest": (random) => killIngest(random.pick(ingests)),
        "SIGTERM ingest": (random) => {
          const ingest = random.pick(ingests);
          return atCommit(ingest, "ingest", () => replace(ingest, "SIGTERM").then(() => true));
        },
      },
    },
    {
      pauseMs: 3000,
      faults: {
        "SIGKILL worker": stopWorker("SIGKILL"),
        "SIGTERM worker": stopWorker("SIGTERM"),
        // Frozen with a claim on its way, it wakes to run what another worker has since finished.
        "worker frozen past its lease": (random) => {
          const worker = random.pick(workers);
          const forMs = 2.5 * LEASE_MS + random.below(2 * LEASE_MS);
          return atCommit(worker, "claim", () =>
            freeze(
              worker,
              workers.filter((other) => other !== worker),
              forMs,
            ),
          );
        },
      },
    },
    {
      pauseMs: 5000,
      faults: {
        "SIGKILL Postgres": crash(postgres),
        ...(redis && { "SIGKILL Redis": crash(redis) }),
        "queue wiped": flush,
      },
    },
    {
      pauseMs: 3000,
      faults: {
        "reply lost: ingest's commit": loseReply(ingests, "ingest"),
        "reply lost: a claim's commit": loseReply(workers, "claim"),
        "reply lost: a handler's commit": loseReply(workers, "handler"),
      },
    },
  ];
}
