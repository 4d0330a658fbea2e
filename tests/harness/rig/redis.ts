import { Redis } from "ioredis";
import { until } from "./wait.ts";

interface RedisServer {
  url: string;
  port: number;
}

/** Runs commands over a connection of their own, and never waits for a server that is down. */
export async function withRedis<Result>({ url }: { url: string }, work: (redis: Redis) => Promise<Result>) {
  const redis = new Redis(url, { retryStrategy: null }).on("error", () => {});
  try {
    return await work(redis);
  } finally {
    redis.disconnect();
  }
}

async function waitForRole(server: RedisServer, pattern: RegExp): Promise<void> {
  const hasRole = await withRedis(server, (redis) => until(async () => pattern.test(await redis.info("replication"))));
  if (!hasRole) throw new Error(`The Redis on port ${server.port} never showed ${pattern}.`);
}

/** Makes `replica` follow `primary`, and resolves once it has the primary's data. */
export async function replicateRedis(primary: RedisServer, replica: RedisServer): Promise<void> {
  await withRedis(replica, (redis) => redis.replicaof("127.0.0.1", primary.port));
  await waitForRole(replica, /master_link_status:up/);
  await waitForRole(primary, /state=online/);
}

/** Swaps the two servers' roles with FAILOVER. The former primary keeps its connections, and refuses their writes. */
export async function failOverRedis(primary: RedisServer, replica: RedisServer): Promise<void> {
  await withRedis(primary, (redis) => redis.call("failover"));
  await waitForRole(replica, /role:master/);
  await waitForRole(primary, /master_link_status:up[\s\S]*master_failover_state:no-failover/);
}
