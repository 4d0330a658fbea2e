// pg-boss at its fastest: loops that fetch 500 jobs, and complete them in the transaction that writes their rows. Its
// own `work` would also wait half a second between fetches.
import { setTimeout as sleep } from "node:timers/promises";
import PgBoss from "pg-boss";
import postgres from "postgres";
import { PLAIN_QUEUE } from "./plain-schema.ts";

const LOOPS = 4;

const url = String(process.env.DATABASE_URL);
const sql = postgres(url, { max: LOOPS });
const boss = await new PgBoss(url).start();

async function handleBatches(): Promise<never> {
  for (;;) {
    const jobs = await boss.fetch<{ key: string; body: { status: string } }>(PLAIN_QUEUE, { batchSize: 500 });
    if (jobs.length === 0) {
      await sleep(20);
      continue;
    }
    await sql.begin(async (tx) => {
      const [keys, statuses] = [jobs.map((job) => job.data.key), jobs.map((job) => job.data.body.status)];
      await tx`insert into effects (key, status) select * from unnest(${keys}::text[], ${statuses}::text[])`;
      const db = { executeSql: async (text: string, values: never[]) => ({ rows: await tx.unsafe(text, values) }) };
      // Its types lack the overload for a list with options, which its code supports.
      const ids = jobs.map((job) => job.id) as unknown as string;
      await boss.complete(PLAIN_QUEUE, ids, {}, { db });
    });
  }
}

console.log(JSON.stringify({ msg: "ready" }));
await Promise.all(Array.from({ length: LOOPS }, handleBatches));
