// Finds the one server that takes the queue's writes. A single server, a replica, a cluster and Sentinel differ only
// in how that server is found. On a cluster all keys share one hash tag, so they live on one node, and plain
// connections are enough. ioredis's own Cluster client would keep a slot table and several sockets for every queue.
//
// ioredis's `reconnectOnError` returns to the same address, so it never follows a replica to its primary. Its
// `sentinels` option reports a wrong name or password as "All sentinels are unreachable", with no error code.
import { codedError, isSetupError, SetupError } from "@hookwell/core";
import { Redis } from "ioredis";
import { explain, isRefusingWrites, tagWithCode } from "./errors.ts";
import { probe, withDeadline } from "./probe.ts";
import { connectThrough, openSocket } from "./socket.ts";
import type { Address, Credentials, RedisSettings } from "./url.ts";

export interface Primary {
  address: Address;
  /** The start of every key. */
  prefix: string;
  /** The other nodes of its cluster, which can name its successor. */
  peers: Address[];
}

/** `refusal` is the error to report if the next server cannot be used either. */
type Redirect = { next: Address; refusal?: Error };
type SlotRange = [first: number, last: number, ...nodes: [host: string | null, port: number][]];

export const isSameAddress = (left: Address, right: Address) => left.host === right.host && left.port === right.port;

/** `bull` is BullMQ's default, under which jobs have always been stored on a single server. */
export const singleServerPrefix = ({ prefix }: RedisSettings) => prefix ?? "bull";
const clusterPrefix = ({ prefix }: RedisSettings) => `{${prefix ?? "hookwell"}}`;

interface Search {
  settings: RedisSettings;
  signal: AbortSignal;
}

/** Opens a temporary connection to one server, runs `ask` on it, and closes it. */
async function visit<Answer>(
  { settings, signal }: Search,
  address: Address,
  credentials: Credentials,
  ask: (client: Redis) => Promise<Answer>,
): Promise<Answer> {
  signal.throwIfAborted();
  const client = new Redis({
    ...connectThrough(settings, { open: async () => openSocket(settings, address) }),
    ...credentials,
    retryStrategy: null,
    enableReadyCheck: false,
  });
  const leave = () => client.disconnect();
  signal.addEventListener("abort", leave);
  // A command only learns that the connection closed. The event has the reason.
  const failed = new Promise<never>((_, reject) => client.on("error", reject));
  try {
    return await withDeadline(Promise.race([failed, ask(client)]));
  } finally {
    signal.removeEventListener("abort", leave);
    leave();
  }
}

async function askSentinel(client: Redis, name: string): Promise<Redirect> {
  const reply = (await client.call("sentinel", "get-master-addr-by-name", name)) as [string, string] | null;
  if (!reply) throw new SetupError("The Sentinel monitors no primary with the name in REDIS_URL. Correct ?sentinel=.");
  return { next: { host: reply[0], port: Number(reply[1]) } };
}

function explainSentinel(error: unknown): never {
  const code = tagWithCode(error);
  if (code === "NOCOMMAND") {
    throw new SetupError("REDIS_URL has ?sentinel=, but its host is not a Sentinel. Sentinels usually use port 26379.");
  }
  if (!/^(WRONGPASS|NOAUTH|NOPERM)$/.test(code)) throw error;
  throw new SetupError(
    `The Sentinel refused the login. Set sentinel_username and sentinel_password in REDIS_URL. (${code})`,
  );
}

async function askClusterNode(client: Redis, address: Address, prefix: string): Promise<Primary | Redirect> {
  // A proxy in front of a cluster, as Redis Enterprise has, refuses these commands and routes by itself.
  const [slot, ranges] = (await Promise.all([client.cluster("KEYSLOT", prefix), client.cluster("SLOTS")]).catch(
    (error) => (error.name === "ReplyError" ? [0, []] : Promise.reject(error)),
  )) as [number, SlotRange[]];
  // A node that does not know its own address leaves it out.
  const nodesOf = ([, , ...nodes]: SlotRange) => nodes.map(([host, port]) => ({ host: host || address.host, port }));
  const [owner] = ranges.filter(([first, last]) => first <= slot && slot <= last).flatMap(nodesOf);
  // Even if this node is the owner, the name in the URL may lead to another node the next time.
  if (owner && !isSameAddress(owner, address)) return { next: owner };
  await probe(client, prefix).catch((error) => isRefusingWrites(error) || Promise.reject(error));
  return { address, prefix, peers: ranges.flatMap(nodesOf) };
}

async function askServer(client: Redis, address: Address, settings: RedisSettings): Promise<Primary | Redirect> {
  // ioredis carries on in database 0 when its own SELECT fails.
  if (settings.database !== 0) await client.select(settings.database);
  const prefix = singleServerPrefix(settings);
  try {
    await probe(client, prefix);
  } catch (error) {
    const code = tagWithCode(error);
    if (code === "CROSSSLOT") return askClusterNode(client, address, clusterPrefix(settings));
    if (code === "READONLY") {
      const [, host, port] = await client.role().catch(() => Promise.reject(error));
      if (typeof host === "string") return { next: { host, port: Number(port) }, refusal: error as Error };
    }
    if (code === "NOCOMMAND" && (await client.role())[0] === "sentinel") {
      throw new SetupError("The host in REDIS_URL is a Sentinel. Add ?sentinel=NAME, with the name of its primary.");
    }
    if (!isRefusingWrites(error)) throw error;
  }
  return { address, prefix, peers: [] };
}

/**
 * Tries the URL's hosts in order and then the servers that were last known, and follows where each one points.
 * If none leads to a primary, it throws the most useful of their errors.
 */
export async function findPrimary(search: Search, last: Primary | undefined): Promise<Primary> {
  const { settings } = search;
  const { hosts, sentinel, credentials } = settings;
  const visited: Address[] = [];
  const errors: Error[] = [];

  async function follow(address: Address): Promise<Primary | undefined> {
    if (visited.some((other) => isSameAddress(other, address))) return undefined;
    visited.push(address);
    try {
      const answer =
        sentinel && hosts.includes(address)
          ? await visit(search, address, sentinel.credentials, (client) => askSentinel(client, sentinel.name)).catch(
              explainSentinel,
            )
          : await visit(search, address, credentials, (client) => askServer(client, address, settings));
      if (!("next" in answer)) return answer;
      if (answer.refusal) errors.push(answer.refusal);
      return await follow(answer.next);
    } catch (error) {
      errors.push(explain(error));
      return undefined;
    }
  }

  for (const address of [...hosts, ...(last ? [last.address, ...last.peers] : [])]) {
    const primary = await follow(address);
    if (primary) return primary;
  }
  throw errors.find(isSetupError) ?? errors[0] ?? codedError("MOVED", "The servers point at each other.");
}
