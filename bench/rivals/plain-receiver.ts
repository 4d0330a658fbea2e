// What a competent team writes first: Express, one prepared insert and one BullMQ job for each request.
import { createServer } from "node:http";
import { Queue } from "bullmq";
import express from "express";
import { Redis } from "ioredis";
import postgres from "postgres";
import { JOB_OPTIONS, PLAIN_QUEUE } from "./plain-schema.ts";
import { isAuthentic, serve } from "./serve.ts";

const sql = postgres(String(process.env.DATABASE_URL), { max: 10 });
const queue = new Queue(PLAIN_QUEUE, { connection: new Redis(String(process.env.REDIS_URL)) });

const app = express().disable("etag").disable("x-powered-by");
app.post("/webhooks/kyc", express.raw({ type: "*/*", limit: "10mb" }), async (request, response) => {
  if (!isAuthentic(request.headers, request.body)) return response.sendStatus(401);
  const [row] = await sql`
    insert into events (key, type, body)
    values (${String(request.get("x-myaza-event-id"))}, ${String(request.get("x-myaza-event"))}, ${String(request.body)})
    on conflict (key) do nothing returning id`;
  if (row) await queue.add("event", { id: Number(row.id) }, JOB_OPTIONS);
  response.json({ status: row ? "accepted" : "duplicate" });
});
serve(createServer(app));
