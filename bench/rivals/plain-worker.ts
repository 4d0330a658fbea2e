// One job and one Drizzle transaction for each event, with the concurrency and pool that Hookwell has by default.
import { Worker } from "bullmq";
import { and, eq, isNull, lt, sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/postgres-js";
import { Redis } from "ioredis";
import postgres from "postgres";
import { entities, events, PLAIN_QUEUE } from "./plain-schema.ts";

const db = drizzle(postgres(String(process.env.DATABASE_URL), { max: 10 }));
const writes = process.env.BENCH_HANDLERS === "write";

const handle = (id: number) =>
  db.transaction(async (tx) => {
    const [event] = await tx
      .update(events)
      .set({ processedAt: sql`now()` })
      .where(and(eq(events.id, id), isNull(events.processedAt)))
      .returning({ key: events.key, body: events.body });
    if (!event) return;
    const { verificationId, status, changedAt } = JSON.parse(event.body);
    await tx
      .insert(entities)
      .values({ id: verificationId, status, changedAt })
      .onConflictDoUpdate({
        target: entities.id,
        set: { status, changedAt },
        setWhere: lt(entities.changedAt, changedAt),
      });
    if (writes) await tx.execute(sql`insert into effects (key, status) values (${event.key}, ${status})`);
  });

const connection = new Redis(String(process.env.REDIS_URL), { maxRetriesPerRequest: null });
await new Worker(PLAIN_QUEUE, (job) => handle(job.data.id), { connection, concurrency: 10 }).waitUntilReady();
console.log(JSON.stringify({ msg: "ready" }));
