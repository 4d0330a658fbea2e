import { describe, expect } from "vitest";
import { failOverRedis, withRedis } from "../harness/rig/index.ts";
import { test } from "../harness/rig-test.ts";
import { hasRedis, until } from "../harness/stack.ts";
import { openQueue, pingError } from "./open-queue.ts";
import { deadPort, send, startCluster, startSentinel, withHosts } from "./servers.ts";

const blockedPorts = async (server) =>
  [...(await send(server, "client", "list")).matchAll(/ addr=\S+:(\d+) .*flags=b/g)].map(([, port]) => Number(port));
/** Sentinel closes every connection of the server that it promotes, which may include this one. */
const hasWorker = (server) => until(async () => (await blockedPorts(server).catch(() => [])).length > 0);

describe.runIf(hasRedis).concurrent("the queue heals by itself", () => {
  test("after FAILOVER behind one address, and keeps the released key names", async ({ rig }) => {
    const [first, second] = await rig.redisPair();
    const relay = await rig.relay(first.url);
    const { carriesJobs, codes, backend } = openQueue(rig, `${relay.url}/2`);
    await carriesJobs();
    await failOverRedis(first, second);
    relay.pointAt(second.url);
    await carriesJobs();
    await until(async () => !(await pingError(backend)));
    expect(await send({ url: `${second.url}/2` }, "zcard", "bull:jobs:completed")).toBeGreaterThan(1);
    expect(codes().filter((code) => /READONLY|UNBLOCKED/.test(code))).not.toEqual([]);
  });

  test("after FAILOVER when the URL still names the former primary, and after the way back", async ({ rig }) => {
    const [first, second] = await rig.redisPair();
    const { carriesJobs } = openQueue(rig, first.url);
    await carriesJobs();
    await failOverRedis(first, second);
    await carriesJobs();
    // Both now take writes, and new processes would use the first.
    await send(first, "replicaof", "no", "one");
    await hasWorker(first);
    await carriesJobs();
  });

  test("after a period in which the only server is a replica of one that is down", async ({ rig }) => {
    const server = await rig.redis();
    const { carriesJobs, backend } = openQueue(rig, server.url);
    await carriesJobs();
    await send(server, "replicaof", "127.0.0.1", await deadPort(rig));
    await until(async () => (await pingError(backend))?.code === "READONLY");
    await send(server, "replicaof", "no", "one");
    await carriesJobs();
  });

  test("after every connection is dropped silently, and the probe fails meanwhile", async ({ rig }) => {
    const relay = await rig.relay((await rig.redis()).url);
    const { carriesJobs, backend } = openQueue(rig, relay.url);
    await carriesJobs();
    const reconnect = relay.cut();
    expect(await pingError(backend)).toBeInstanceOf(Error);
    await until(async () => (await pingError(backend))?.code === "ETIMEDOUT");
    reconnect();
    await carriesJobs();
  });

  test("after only the blocked connection is dropped silently", async ({ rig }) => {
    const server = await rig.redis();
    const relay = await rig.relay(server.url);
    const { carriesJobs } = openQueue(rig, relay.url);
    await hasWorker(server);
    const ports = await blockedPorts(server);
    expect(relay.dropSilently((link) => ports.includes(link.server.localPort))).toBe(1);
    await carriesJobs();
  });

  test("after Redis was full, which the probe names and the worker does not spin on", async ({ rig }) => {
    const server = await rig.redis();
    const { carriesJobs, backend, queue, codes } = openQueue(rig, server.url);
    await carriesJobs();
    await (await queue).add("due while Redis is full", {}, { delay: 1000 });
    await send(server, "config", "set", "maxmemory", 1);
    expect(await pingError(backend)).toMatchObject({ code: "OOM" });
    // The monitor reports once a second, so this is a clock as well as a fact.
    await until(() => codes().filter((code) => code === "OOM").length >= 6);
    const refusals = /errorstat_OOM:count=(\d+)/.exec(await send(server, "info", "errorstats"))[1];
    expect(Number(refusals)).toBeLessThan(20);
    expect(await (await queue).getCompletedCount()).toBeGreaterThan(0);
    await send(server, "config", "set", "maxmemory", 0);
    await carriesJobs();
  });

  test("after Redis had no room for the worker's connection, which the probe names", async ({ rig }) => {
    const server = await rig.redis();
    const { carriesJobs, backend } = openQueue(rig, server.url);
    await hasWorker(server);
    const [port] = await blockedPorts(server);
    await withRedis(server, async (redis) => {
      // This connection, the one that adds jobs and the one that workers share.
      await redis.config("SET", "maxclients", 3);
      await redis.client("KILL", `127.0.0.1:${port}`);
      await until(async () => (await pingError(backend))?.code === "MAXCLIENTS");
      await redis.config("SET", "maxclients", 100);
    });
    await carriesJobs();
  });

  test("on a cluster: from any node, after resharding, and after the node in the URL dies", async ({ rig }) => {
    const { other, owner, replica, slot } = await startCluster(rig);
    const viaOther = openQueue(rig, other.url);
    await viaOther.carriesJobs();
    expect(await send(owner, "zcard", "{hookwell}:jobs:completed")).toBeGreaterThan(0);
    await viaOther.close();

    const { carriesJobs, codes } = openQueue(rig, owner.url);
    await carriesJobs();
    owner.kill();
    await send(replica, "cluster", "failover", "takeover");
    await carriesJobs();

    await send(other, "cluster", "setslot", slot, "importing", await send(replica, "cluster", "myid"));
    await send(other, "cluster", "setslot", slot, "node", await send(other, "cluster", "myid"));
    await hasWorker(other);
    await carriesJobs();
    expect([...viaOther.codes(), ...codes()]).not.toContain("CROSSSLOT");
  });

  test("with Sentinel: when the first Sentinel is down, and after the primary dies", async ({ rig }) => {
    const [primary, replica] = await rig.redisPair();
    const sentinel = await startSentinel(rig, primary);
    const { carriesJobs } = openQueue(
      rig,
      `${withHosts(primary.url, [await deadPort(rig), sentinel.port])}/1?sentinel=main`,
    );
    await carriesJobs();
    primary.kill();
    await hasWorker(replica);
    await carriesJobs();
    expect(await send({ url: `${replica.url}/1` }, "exists", "bull:jobs:completed")).toBe(1);
  });
});
