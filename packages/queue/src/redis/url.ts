// Reads REDIS_URL. `new URL` cannot do this alone: it refuses a list of hosts, and its error quotes the password.
// No message here may quote any part of the URL, because a misplaced password could be in any part.
import { readFileSync } from "node:fs";
import type { ConnectionOptions } from "node:tls";
import { SetupError } from "@hookwell/core";

export interface Address {
  host: string;
  port: number;
}

export interface Credentials {
  username?: string;
  password?: string;
}

export interface RedisSettings {
  /** Servers, nodes of a cluster, or Sentinels, in the order in which they are tried. */
  hosts: [Address, ...Address[]];
  credentials: Credentials;
  database: number;
  sentinel?: { name: string; credentials: Credentials };
  /** Replaces the start of every key, so that several Hookwells can share one database. */
  prefix?: string;
  tls?: ConnectionOptions;
  /** The IP version that host names resolve to. 0 for either. */
  family: number;
  /** A Unix socket, which is used in place of the host. */
  path?: string;
}

const PARTS = /^(rediss?):\/\/(?:([^/?#]*)@)?([^/?#]*)([^?#@]*)(?:\?([^#]*))?(?:#[^@]*)?$/;

const malformed = () =>
  new SetupError(
    "REDIS_URL is not a valid URL. Write it as redis://user:password@host:6379/0, and percent-encode the user and " +
      "password: / is %2F, ? is %3F, # is %23, @ is %40 and % is %25.",
  );

function readHost(text: string, defaultPort: number): Address {
  const url = URL.parse(`redis://${text}`);
  if (!url) throw malformed();
  return { host: url.hostname.replace(/^\[|\]$/g, "") || "localhost", port: Number(url.port || defaultPort) };
}

function readCredentials(userInfo: string, query: URLSearchParams): Credentials {
  const [user = "", ...password] = userInfo.split(":");
  try {
    return {
      username: decodeURIComponent(user) || query.get("username") || undefined,
      password: decodeURIComponent(password.join(":")) || query.get("password") || undefined,
    };
  } catch {
    throw malformed();
  }
}

/** The parameters have redis-py's names, which are the ones that hosting providers print. */
function readTls(query: URLSearchParams): ConnectionOptions {
  function readFile(name: string): Buffer | undefined {
    const path = query.get(name);
    try {
      return path ? readFileSync(path) : undefined;
    } catch {
      throw new SetupError(`The file that ${name} names in REDIS_URL cannot be read. Check its path and permissions.`);
    }
  }
  return {
    ca: readFile("ssl_ca_certs"),
    cert: readFile("ssl_certfile"),
    key: readFile("ssl_keyfile"),
    rejectUnauthorized: !/^(cert_)?none$/i.test(query.get("ssl_cert_reqs") ?? ""),
  };
}

function readSentinel(query: URLSearchParams, { password }: Credentials): RedisSettings["sentinel"] {
  const name = query.get("sentinel");
  if (!name) return undefined;
  // Sentinels usually have Redis's password or none, and one that has none accepts any.
  const credentials = {
    username: query.get("sentinel_username") ?? undefined,
    password: query.get("sentinel_password") ?? password,
  };
  return { name, credentials };
}

/**
 * Throws a SetupError for a URL that can never work. Parameters that belong to other clients are ignored.
 *
 * @example
 * parseRedisUrl("redis://:secret@one:26379,two:26379/0?sentinel=main").sentinel?.name; // "main"
 */
export function parseRedisUrl(url: string): RedisSettings {
  const parts = PARTS.exec(url);
  if (!parts) throw malformed();
  const [, scheme, userInfo = "", hostList = "", path = "", search = ""] = parts;
  // A + in a password is not a space.
  const query = new URLSearchParams(search.replaceAll("+", "%2B"));
  // This is what remains of a password that holds a question mark.
  if ([...query.keys()].some((name) => name.includes("@"))) throw malformed();

  const credentials = readCredentials(userInfo, query);
  const sentinel = readSentinel(query, credentials);
  const hosts = hostList.split(",").map((host) => readHost(host.trim(), sentinel ? 26379 : 6379));
  const database = path.replace(/^\/|\/$/g, "") || query.get("db") || "0";
  if (!/^\d{1,9}$/.test(database)) {
    throw new SetupError("The database in REDIS_URL must be a number, as in redis://host:6379/0.");
  }
  const prefix = query.get("prefix") ?? undefined;
  if (prefix !== undefined && !/^[\w.-]+$/.test(prefix)) {
    throw new SetupError("The prefix in REDIS_URL may hold only letters, digits, dots, dashes and underscores.");
  }
  const isTls = scheme === "rediss" || /^(true|1)$/i.test(query.get("tls") ?? query.get("ssl") ?? "");
  return {
    hosts: hosts as RedisSettings["hosts"],
    credentials,
    database: Number(database),
    sentinel,
    prefix,
    tls: isTls ? readTls(query) : undefined,
    family: Number(query.get("family")) || 0,
    path: query.get("path") ?? undefined,
  };
}
