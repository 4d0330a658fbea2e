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

/** How long a frozen worker waits for its runs to be finished elsewhere. */
const OVERTAKE_MS = 10_000;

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

/** The runs that a process has logged with `message`, from `start` in its output. */
function runsLogged({ program }: Member, start: number, message: string): string[] {
  const line = new RegExp(`"runId":"(\\d+)".*"msg":"${message}"`, "g");
  return [...program.output.slice(start).matchAll(line)].map(([, runId]) => String(runId));
}

/**
 * Keeps a worker frozen until the other has finished its runs. The evidence is a commit that it then sent and the claim
 * check refused. A renewal would warn it off first, so renewals are held back as it wakes.
 */
async function freeze(worker: Member, other: Member, sql: Cluster["sql"]): Promise<boolean> {
  worker.program.signalGroup("SIGSTOP");
  const start = other.program.output.length;
  async function isOvertaken(): Promise<boolean> {
    const taken = runsLogged(other, start, "claim expired");
    const open = sql`select from hookwell.runs where id = any (${taken}::bigint[]) and state in ('pending', 'running')`;
    // Another lane may have killed Postgres.
    return taken.length > 0 && (await open.catch(() => undefined))?.length === 0;
  }
  await sleep(2.5 * LEASE_MS);
  await until(isOvertaken, { deadlineMs: OVERTAKE_MS, everyMs: 200 });
  const { proxy } = worker;
  const before = proxy.refusedCommits;
  const letThrough = proxy.delayRenewals();
  worker.program.signalGroup("SIGCONT");
  const landed = await until(() => proxy.refusedCommits > before, { deadlineMs: AIM_MS, everyMs: 100 });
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
          const [worker, other] = random.shuffle(workers) as [Member, Member];
          return atCommit(worker, "claim", () => freeze(worker, other, cluster.sql));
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
