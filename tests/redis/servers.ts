import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { findRedis, freePort } from "@hookwell/local";
import { withRedis } from "../harness/rig/index.ts";
import { until } from "../harness/stack.ts";

export const send = (server, command, ...args) => withRedis(server, (redis) => redis.call(command, ...args));

export const withHosts = (url, ports) =>
  url.replace(/127\.0\.0\.1:\d+/, ports.map((port) => `127.0.0.1:${port}`).join(","));

/** A port that hangs up on every caller. A free port would do, until another test took it. */
export async function deadPort(rig) {
  const server = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  rig.onClose(() => server.close());
  await once(server, "listening");
  return server.address().port;
}

/** A cluster of two primaries. The second owns Hookwell's keys, and a third node is its replica. */
export async function startCluster(rig) {
  const busPorts = [await freePort(), await freePort(), await freePort()];
  const settings = ["cluster-enabled yes", "cluster-node-timeout 5000", "repl-diskless-sync-delay 0"];
  const nodes = await Promise.all(
    busPorts.map((port, n) => rig.redis(`node-${n}`, [...settings, `cluster-port ${port}`])),
  );
  const [other, owner, replica] = nodes;
  const slot = await send(owner, "cluster", "keyslot", "{hookwell}");
  await send(owner, "cluster", "addslots", slot);
  await send(other, "cluster", "addslotsrange", 0, slot - 1, slot + 1, 16383);
  await send(replica, "config", "set", "masterauth", new URL(owner.url).password);
  for (const [n, node] of nodes.entries()) {
    await send(node, "cluster", "set-config-epoch", n + 1);
    for (let met = 0; met < n; met++) await send(node, "cluster", "meet", "127.0.0.1", nodes[met].port, busPorts[met]);
  }
  const ownerId = await send(owner, "cluster", "myid");
  await until(() => send(replica, "cluster", "replicate", ownerId).catch(() => false));
  for (const node of nodes) await until(async () => /cluster_state:ok/.test(await send(node, "cluster", "info")));
  return { other, owner, replica, slot };
}

/** A Sentinel that monitors `primary` under the name `main`. */
export async function startSentinel(rig, primary, password) {
  const port = await freePort();
  const file = join(rig.directory, `sentinel-${port}.conf`);
  const lines = [
    "bind 127.0.0.1",
    `port ${port}`,
    ...(password ? [`requirepass ${password}`] : []),
    `sentinel monitor main 127.0.0.1 ${primary.port} 1`,
    `sentinel auth-pass main ${new URL(primary.url).password}`,
    "sentinel down-after-milliseconds main 2000",
    "sentinel failover-timeout main 3000",
  ];
  writeFileSync(file, lines.join("\n"));
  rig.run(findRedis(), [file, "--sentinel"]);
  const sentinel = { port, url: `redis://:${password ?? ""}@127.0.0.1:${port}` };
  const replicas = () => send(sentinel, "sentinel", "replicas", "main").catch(() => []);
  await until(async () => /master-link-status,ok/.test(String(await replicas())));
  return sentinel;
}
