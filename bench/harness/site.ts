import { randomUUID } from "node:crypto";
import type { Sql } from "postgres";
import type { Backend, Server } from "../../tests/harness/rig/index.ts";
import type { HandlerName } from "../settings.ts";
import type { Bench } from "./scenario.ts";

/** One contestant's database and queue. */
export interface Site {
  sql: Sql;
  databaseUrl: string;
  redis: Server | undefined;
  env: Record<string, string | undefined>;
}

export async function openSite({ rig, postgres }: Bench, backend: Backend, handlers: HandlerName[]): Promise<Site> {
  const name = `bench_${randomUUID().slice(0, 8)}`;
  await rig.connect(postgres.url).unsafe(`create database ${name}`);
  const databaseUrl = new URL(name, postgres.url).href;
  const sql = rig.connect(databaseUrl);
  await sql`create table effects (key text, status text)`;
  const redis = backend === "redis" ? await rig.redis(name) : undefined;
  const servers = { DATABASE_URL: databaseUrl, REDIS_URL: redis?.url, HOOKWELL_QUEUE: backend };
  return { sql, databaseUrl, redis, env: { ...servers, BENCH_HANDLERS: handlers.join(","), NODE_ENV: "production" } };
}

export async function count(query: Promise<readonly Record<string, unknown>[]>): Promise<number> {
  return Number((await query)[0]?.count);
}
