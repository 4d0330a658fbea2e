// The least that a function can do with a delivery: Hono, and one insert through postgres.js.
import { Hono } from "hono";
import postgres from "postgres";
import { invoke } from "./invoke.ts";

const sql = postgres(String(process.env.DATABASE_URL), { max: 1 });

const app = new Hono().post("/webhooks/kyc", async (c) => {
  await sql`
    insert into events (key, type, body)
    values (${String(c.req.header("x-myaza-event-id"))}, ${String(c.req.header("x-myaza-event"))}, ${await c.req.text()})`;
  return c.json({ status: "accepted" });
});

await invoke(app.fetch);
