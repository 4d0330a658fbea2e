// What the cluster was doing when a part of it did not resume. It goes into the finding, because CI keeps no log files.
import type { Cluster, Member } from "./cluster.ts";

const READINESS_DEADLINE_MS = 45_000;
const LINES = 12;

/** The probe's queries wait in line with the worker's own, so on a busy machine the answer can take many seconds. */
export const askReadiness = ({ opsUrl }: Member) =>
  fetch(`${opsUrl}/readyz`, { signal: AbortSignal.timeout(READINESS_DEADLINE_MS) });

/** A busy process logs hundreds of events a second, which would push the cause out of the end of its log. */
async function describeMember(member: Member): Promise<string> {
  const readiness = await askReadiness(member).then((reply) => reply.text(), String);
  const lines = member.program.output.split("\n").filter((line) => !/"msg":"(stored|rejected|run \w+)"/.test(line));
  return [`/readyz: ${readiness}`, ...lines.slice(-LINES).map((line) => line.slice(0, 500))].join("\n");
}

const describeRows = (title: string, rows: Promise<readonly object[]>) =>
  rows.then(
    (all) => [title, ...all.map((row) => JSON.stringify(row))].join("\n"),
    (error) => `${title} ${error}`,
  );

export async function gatherEvidence({ database: { sql }, redis }: Cluster, members: Member[]): Promise<string> {
  const transactions = sql`
    select application_name, state, wait_event, pg_blocking_pids(pid) as blocked_by, pid,
      (now() - xact_start)::text as age, left(query, 100) as query
    from pg_stat_activity where xact_start < now() - interval '2 seconds' order by xact_start limit ${LINES}`;
  const jobs = sql`
    select queue, state, count(*)::int, to_timestamp(max(coalesce(finished_at_ms, added_at_ms)) / 1000) as newest
    from bullmq.job where starts_with(queue, 'events-') group by queue, state order by queue, state`;
  const parts = await Promise.all([
    describeRows("Long transactions:", transactions),
    redis ? [] : describeRows("Jobs:", jobs),
    ...members.map(describeMember),
  ]);
  return parts.flat().join("\n");
}
