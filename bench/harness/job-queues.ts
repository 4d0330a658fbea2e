// General job queues on Postgres. Each job holds the same 1 KB event, and its task writes the same row as ours.
import { runMigrations } from "graphile-worker";
import PgBoss from "pg-boss";
import { PLAIN_QUEUE } from "../rivals/plain-schema.ts";
import type { Pipeline } from "./drain.ts";
import { nextEvent, statusBody } from "./events.ts";
import { startRival } from "./rivals.ts";
import type { Bench } from "./scenario.ts";
import { count, openSite } from "./site.ts";

const FILL_BATCH = 1000;

function* jobBatches(events: number) {
  for (let left = events; left > 0; left -= FILL_BATCH) {
    yield Array.from({ length: Math.min(left, FILL_BATCH) }, () => {
      const event = nextEvent();
      return { key: event.id, body: JSON.parse(statusBody(event)) };
    });
  }
}

export async function openGraphile(bench: Bench, { batching }: { batching: boolean }): Promise<Pipeline> {
  const { sql, databaseUrl, env } = await openSite(bench, "postgres", []);
  await runMigrations({ connectionString: databaseUrl });
  return {
    worker: async () =>
      (await startRival(bench, "graphile-worker", { ...env, BENCH_BATCHING: batching ? "1" : "" })).program,
    async fill(events) {
      for (const jobs of jobBatches(events)) {
        await sql`
          select count(*) from graphile_worker.add_jobs(array(
            select json_populate_record(null::graphile_worker.job_spec, json_build_object('identifier', 'event', 'payload', job))
            from json_array_elements(${JSON.stringify(jobs)}::text::json) as job
          ))`;
      }
      // With statistics from the empty table it would be far slower, which would be unfair to the library.
      await sql`vacuum analyze graphile_worker._private_jobs`;
    },
    isDrained: async () => (await sql`select from graphile_worker._private_jobs order by id desc limit 1`).length === 0,
    countFinished: () => count(sql`select count(*) from effects`),
  };
}

export async function openPgBoss(bench: Bench): Promise<Pipeline> {
  const { sql, databaseUrl, env } = await openSite(bench, "postgres", []);
  const boss = await new PgBoss({ connectionString: databaseUrl, supervise: false, schedule: false }).start();
  bench.rig.onClose(() => boss.stop({ graceful: false }));
  await boss.createQueue(PLAIN_QUEUE);
  // Its tables have no index that says cheaply whether work is left, so a sequence counts the rows that are written.
  await sql`alter table effects add column n bigserial`;
  let added = 0;
  const countFinished = () => count(sql`select count(*) from effects`);
  return {
    worker: async () => (await startRival(bench, "pg-boss", env)).program,
    pollsWhenIdle: true,
    async fill(events) {
      await sql`delete from pgboss.job where state = 'completed'`;
      for (const jobs of jobBatches(events)) await boss.insert(jobs.map((data) => ({ name: PLAIN_QUEUE, data })));
      added += events;
      await sql`vacuum analyze pgboss.job`;
    },
    isDrained: async () =>
      (await count(sql`select last_value as count from effects_n_seq`)) === added && (await countFinished()) === added,
    countFinished,
  };
}
