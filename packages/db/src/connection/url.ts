/**
 * Reads DATABASE_URL, once, for both drivers. It follows libpq, which psql uses, and also takes the parameters that
 * Prisma, node-postgres, postgres.js and hosting providers add. Neither driver ever sees the URL, because each would
 * read it differently. No message here quotes the URL: where it is malformed, any part may be a piece of the password.
 */

import { isIP } from "node:net";
import { userInfo } from "node:os";
import { SetupError, tryRead } from "@hookwell/core";
import { readLoginMethods } from "./login-methods.ts";
import { Parameters } from "./parameters.ts";
import { readTls, type TlsSettings } from "./tls-settings.ts";
import { takeUnused, unsupported } from "./unused-parameters.ts";

export interface Address {
  /** A name, an IP address, or the folder of a Unix socket. */
  host: string;
  port: number;
  /** With `hostaddr`, the name by which the certificate and the password file know the host. */
  name?: string;
}

export interface DatabaseUrl {
  addresses: [Address, ...Address[]];
  user: string;
  /** A function reads the password file. See `withStoredPassword`. */
  password: string | (() => string) | undefined;
  passfile: string | undefined;
  database: string;
  tls: TlsSettings;
  channelBinding: "disable" | "prefer" | "require";
  requireAuth: string | undefined;
  connectTimeoutSeconds: number;
  allowsPrepared: boolean;
  /** Prisma's `schema`: where the user's own tables are. */
  schema: string | undefined;
  /** Server settings for every session, including libpq's `options`. */
  settings: Record<string, string>;
}

/** libpq sends these variables as server settings. */
const SETTING_VARIABLES = { datestyle: "PGDATESTYLE", timezone: "PGTZ", geqo: "PGGEQO" };

const DEFAULT_CONNECT_SECONDS = 5;

/** A longer wait for one attempt would only delay the next one after a network failure. */
const MAX_CONNECT_SECONDS = 10;

const malformed = () =>
  new SetupError(
    "DATABASE_URL is not of the form postgres://user:password@host:port/database. If the password has a character " +
      "such as / or @, percent-encode it: %2F for /, %40 for @.",
  );

/** A % that starts no escape is taken as itself, since passwords are often pasted without encoding. */
const decode = (text: string) => tryRead(() => decodeURIComponent(text)) ?? text;

/** `new URL` cannot be used: it refuses a list of hosts, and credentials with no host. */
function splitUrl(url: string) {
  const rest = /^postgres(?:ql)?:\/\/(.*)$/is.exec(url)?.[1];
  if (rest === undefined) throw new SetupError("DATABASE_URL must be a URL that starts with postgres://.");
  // As in libpq, a password may hold ? and #. But the @ in `host?user=me@example` ends no credentials.
  const credentials = /^[^:@?]*(?::\d+)?\?\w+=/.test(rest) ? undefined : /^([^/@]*(?:@[^/?@]*)*)@/.exec(rest)?.[1];
  const location = rest.slice(credentials === undefined ? 0 : credentials.length + 1);
  const [, hosts = "", path = "", query = ""] = /^([^/?]*)(?:\/([^?]*))?(?:\?(.*))?$/s.exec(location) ?? [];
  // An @ in either place is the end of a password that holds a / or a ?. A part of it would be logged as the host.
  if (path.includes("@") || (!path && /(?:^|&)(?!password=)[^&@]*@[^&]*\//.test(query))) throw malformed();
  const [user = "", ...password] = credentials?.split(":") ?? [];
  return { user: decode(user), password: decode(password.join(":")), hosts, database: decode(path), query };
}

function splitQuery(query: string): [string, string][] {
  return query
    .split("&")
    .filter(Boolean)
    .map((pair) => {
      const [, name, value = ""] = /^([\w.-]+)=(.*)$/s.exec(pair) ?? [];
      if (name === undefined) throw malformed();
      // URLSearchParams writes a space as +, while libpq keeps a + as it is. Only a secret or a path is likely to hold one.
      return [name, decode(/^(pass|user|host|ssl)/.test(name) ? value : value.replaceAll("+", " "))];
    });
}

function readAddresses(hostsInUrl: string, parameters: Parameters, env: NodeJS.ProcessEnv): DatabaseUrl["addresses"] {
  const inUrl = hostsInUrl.split(",").map((entry) => {
    const match = /^(?:\[([^\]]+)\]|([^:]*))(?::(\d*))?$/.exec(entry);
    if (!match) throw malformed();
    return { host: decode(match[1] ?? match[2] ?? ""), port: match[3] };
  });
  function takeList(name: "host" | "port", variable: string) {
    const given = inUrl.map((entry) => entry[name]);
    return parameters.take(name, variable, given.some(Boolean) ? given.join() : "")?.split(",");
  }
  const hosts = takeList("host", "PGHOST");
  const ports = takeList("port", "PGPORT") ?? [""];
  const ips = parameters.take("hostaddr", "PGHOSTADDR")?.split(",");
  const count = (hosts ?? ips)?.length ?? 1;
  if (ports.length !== 1 && ports.length !== count) {
    throw new SetupError(`${parameters.placeOf("port")} must give one port, or one port for each host.`);
  }
  if (ips && (ips.length !== count || ips.some((ip) => ip && !isIP(ip)))) {
    throw new SetupError(`${parameters.placeOf("hostaddr")} must give one IP address for each host.`);
  }
  const addresses = Array.from({ length: count }, (_, index): Address => {
    const port = Number((ports[index] ?? ports[0]) || Number(env.PGPORT) || 5432);
    if (!Number.isInteger(port) || port < 1 || port > 65_535) throw malformed();
    const [name, ip] = [hosts?.[index], ips?.[index]];
    return { host: ip || name || "localhost", port, ...(ip && name && { name }) };
  });
  // Node cannot ask who owns the other end of a Unix socket. libpq checks no other kind.
  if (parameters.take("requirepeer", "PGREQUIREPEER") && addresses.some(({ host }) => host.startsWith("/"))) {
    throw unsupported(parameters.placeOf("requirepeer"));
  }
  const order = parameters.takeOneOf("load_balance_hosts", ["disable", "random"], "PGLOADBALANCEHOSTS");
  const first = order === "random" ? Math.floor(Math.random() * count) : 0;
  return [...addresses.slice(first), ...addresses.slice(0, first)] as DatabaseUrl["addresses"];
}

function readSettings(parameters: Parameters, env: NodeJS.ProcessEnv): DatabaseUrl["settings"] {
  const options = parameters.take("options", "PGOPTIONS");
  const fromVariables = Object.entries(SETTING_VARIABLES).flatMap(([name, variable]) =>
    /^(default)?$/i.test(env[variable] ?? "") ? [] : [[name, env[variable]]],
  );
  return { ...(options && { options }), ...Object.fromEntries(fromVariables), ...parameters.takeRest() };
}

/**
 * Throws a SetupError for a URL that can never work. The PG* variables fill in what the URL leaves out, as for psql.
 *
 * @example
 * parseDatabaseUrl("postgres://app:secret@db1,db2:5433/shop?sslmode=require").addresses;
 * // [{ host: "db1", port: 5432 }, { host: "db2", port: 5433 }]
 */
export function parseDatabaseUrl(url: string, env: NodeJS.ProcessEnv = process.env): DatabaseUrl {
  const parts = splitUrl(url);
  const parameters = new Parameters(splitQuery(parts.query), env);
  takeUnused(parameters);
  // Hookwell writes, so among several hosts it always looks for the one that accepts writes.
  parameters.takeOneOf("target_session_attrs", ["any", "read-write", "primary"], "PGTARGETSESSIONATTRS");

  const user = parameters.take("user", env.PGUSERNAME ? "PGUSERNAME" : "PGUSER", parts.user) ?? userInfo().username;
  const timeout = Number(parameters.take("connect_timeout", "PGCONNECT_TIMEOUT")) || DEFAULT_CONNECT_SECONDS;
  const [pgbouncer, prepare] = [parameters.take("pgbouncer"), parameters.take("prepare", "PGPREPARE")];
  return {
    addresses: readAddresses(parts.hosts, parameters, env),
    user,
    password: parameters.take("password", "PGPASSWORD", parts.password),
    passfile: parameters.take("passfile", "PGPASSFILE"),
    database: parameters.take("dbname", "PGDATABASE", parameters.take("database") ?? parts.database) ?? user,
    tls: readTls(parameters),
    channelBinding:
      parameters.takeOneOf("channel_binding", ["disable", "prefer", "require"], "PGCHANNELBINDING") ?? "prefer",
    requireAuth: readLoginMethods(parameters),
    connectTimeoutSeconds: Math.min(Math.max(timeout, 2), MAX_CONNECT_SECONDS),
    allowsPrepared: pgbouncer !== "true" && prepare !== "false" && prepare !== "disable",
    schema: parameters.take("schema"),
    settings: readSettings(parameters, env),
  };
}
