import { until, withRedis } from "../tests/harness/rig/index.ts";
import type { Cluster } from "./cluster.ts";
import { askReadiness, gatherEvidence } from "./evidence.ts";
import { replace } from "./faults/fault.ts";

/** Three times what Hookwell promises, so that a busy machine gives a slow figure and not a false alarm. */
const DEADLINE_MS = 45_000;

export interface Resumption {
  ms: number;
  /** The part that resumed last. */
  slowest: string;
}

/** Workers also find their work without the queue, so finished runs alone do not show that the queue has recovered. */
async function queueFinishedJobSince({ database, redis }: Cluster, sinceMs: number): Promise<boolean> {
  if (redis) return (await withRedis(redis.primary, (r) => r.zcount("bull:events-kyc:completed", sinceMs, "+inf"))) > 0;
  const jobs = await database.sql`
    select from bullmq.job where queue = 'events-kyc' and state = 'completed' and finished_at_ms > ${sinceMs} limit 1`;
  return jobs.length > 0;
}

/** A worker has resumed in a database once it has written there, through the app's own client. */
async function ownClientParts({ database, apps, workers }: Cluster) {
  const own = { title: "Hookwell's Postgres", query: (text: string) => database.sql.unsafe(text) };
  const parts = [own, ...apps].map(async ({ title, query }) => {
    const newest = await until(() => query("select coalesce(max(n), 0) as n from effects").catch(() => undefined));
    return workers.map((member) => ({
      name: `a client of ${title}`,
      members: [member],
      hasResumed: async () =>
        (await query(`select 1 from effects where n > ${newest?.[0]?.n} and worker = '${member.name}' limit 1`))
          .length > 0,
    }));
  });
  return (await Promise.all(parts)).flat();
}

/**
 * Waits until each ingest has accepted an event, each worker has committed a run in each database and says that it is ready, and a job
 * has passed through the queue. Returns how long that took. Whatever does not resume is reported and restarted.
 */
export async function awaitResumption(cluster: Cluster, fault: string): Promise<Resumption> {
  const { ingests, workers, report } = cluster;
  const startedAt = Date.now();
  const parts = [
    ...ingests.map((member) => {
      const before = member.accepted;
      return { name: "an ingest", members: [member], hasResumed: async () => member.accepted > before };
    }),
    ...workers.map((member) => {
      const before = member.proxy.handlerCommits;
      const hasResumed = async () => member.proxy.handlerCommits > before && (await askReadiness(member)).ok;
      return { name: "a worker", members: [member], hasResumed };
    }),
    ...(await ownClientParts(cluster)),
    {
      name: "the queue",
      members: [...ingests, ...workers],
      hasResumed: () => queueFinishedJobSince(cluster, startedAt),
    },
  ];
  let slowest = "";
  const resumed = await Promise.all(
    parts.map(async ({ name, hasResumed }) => {
      const outcome = await until(() => hasResumed().catch(() => false), { deadlineMs: DEADLINE_MS, everyMs: 100 });
      slowest = name;
      return outcome;
    }),
  );
  const ms = Date.now() - startedAt;
  const stuck = parts.filter((_, index) => !resumed[index]);
  for (const { name, members } of stuck) {
    report("restarts needed", `${name} did not resume after: ${fault}\n${await gatherEvidence(cluster, members)}`);
  }
  await Promise.all([...new Set(stuck.flatMap((part) => part.members))].map((member) => replace(member, "SIGKILL")));
  return { ms, slowest };
}
