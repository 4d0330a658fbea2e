import { execFileSync } from "node:child_process";
import { chmodSync, chownSync, copyFileSync, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { closeDatabase, explainDatabaseError, openDatabase } from "@hookwell/db";
import { migrateAll, startPostgres } from "@hookwell/local";
import { migratePostgresQueue, Queues } from "@hookwell/queue";
import { afterAll, beforeAll, expect, inject, onTestFinished, test, vi } from "vitest";
import { runOn } from "../harness/databases.ts";
import { Relay } from "../harness/rig/relay.ts";
import { scratchFolder } from "../harness/scratch.ts";
import { makeCertificate, openPool, PASSWORD } from "./servers.ts";

const folder = scratchFolder();
const sockets = scratchFolder();
let server;

/** `clean.crl` revokes nothing. `revoked.crl` and `lists` revoke the server's certificate, after another CA's list. */
function makeRevocationLists() {
  const write = (name, text) => writeFileSync(join(folder, name), text);
  write("index", "");
  write("ca.cnf", "[ca]\ndefault_ca = own\n[own]\ndatabase = index\ndefault_md = sha256\ndefault_crl_days = 2\n");
  const as = (ca, ...args) =>
    execFileSync("openssl", ["ca", "-config", "ca.cnf", "-cert", `${ca}.crt`, "-keyfile", `${ca}.key`, ...args], {
      cwd: folder,
      stdio: "pipe",
    });
  const other = as("other", "-gencrl");
  write("clean.crl", other + as("ca", "-gencrl"));
  as("ca", "-revoke", "data/server.crt");
  write("revoked.crl", other + as("ca", "-gencrl"));
  for (const name of ["lists", ".postgresql"]) mkdirSync(join(folder, name));
  for (const name of ["lists/0a1b2c3d.r0", ".postgresql/root.crl"])
    copyFileSync(join(folder, "revoked.crl"), join(folder, name));
}

beforeAll(async () => {
  const options = { directory: folder, password: PASSWORD };
  server = await startPostgres(options);
  await migrateAll(server.url, "postgres");
  await runOn(
    server.url,
    ...["tls", "plain", "cert"].map((name) => `create user ${name} superuser password '${PASSWORD}'`),
  );
  await server.stop();

  const signed = ["-CA", "ca.crt", "-CAkey", "ca.key"];
  makeCertificate(folder, "ca", "A private CA");
  makeCertificate(folder, "other", "Another CA");
  makeCertificate(folder, "client", "cert", ...signed);
  makeCertificate(folder, "data/server", "db", ...signed, "-addext", "subjectAltName=DNS:localhost");
  makeRevocationLists();
  writeFileSync(join(folder, "pgpass"), `other:*:*:*:wrong\nlocalhost:*:postgres:tls:${PASSWORD}\n`, { mode: 0o600 });
  const data = join(folder, "data");
  chownSync(join(data, "server.key"), statSync(data).uid, statSync(data).gid);
  const rules = [
    "hostssl all tls all scram-sha-256",
    "hostnossl all plain all scram-sha-256",
    "hostssl all cert all cert",
  ];
  writeFileSync(join(data, "pg_hba.conf"), [...rules, "local all all scram-sha-256"].join("\n"));
  chmodSync(sockets, 0o777);
  const settings = {
    ssl: "on",
    ssl_ca_file: "../ca.crt",
    ssl_min_protocol_version: "TLSv1.3",
    unix_socket_directories: sockets,
  };
  server = await startPostgres({ ...options, settings });
});

afterAll(async () => {
  await server?.stop();
  for (const path of [folder, sockets]) rmSync(path, { recursive: true });
});

const urlOf = (user, host, query) =>
  `postgres://${user}:${PASSWORD}@${host}:${server.port}/postgres?${query.replaceAll("./", `${folder}/`).replace("SOCKETS", sockets)}`;

/** What each driver makes of the URL: whether its session is encrypted, or why it has none. */
async function tryBothDrivers(url) {
  const sql = openDatabase(url, { name: "tls-test", connections: 1, timeoutSeconds: 10 });
  const queues = new Queues({ backend: "postgres", url }, () => {});
  try {
    const results = await Promise.allSettled([sql`select`, queues.addEvents("kyc", ["1"])]);
    if (results.some(({ reason }) => reason)) return results.map(({ reason }) => String(explainDatabaseError(reason)));
    const sessions = await sql`
      select distinct on (application_name) ssl from pg_stat_ssl join pg_stat_activity using (pid)
      where application_name in ('hookwell-tls-test', 'hookwell-queue') order by application_name, backend_start desc`;
    return sessions.map(({ ssl }) => (ssl ? "encrypted" : "plain"));
  } finally {
    await Promise.all([closeDatabase(sql), queues.close()]);
  }
}

test.each([
  ["tls", "127.0.0.1", "", "encrypted"],
  ["tls", "127.0.0.1", "sslmode=allow", "encrypted"],
  ["tls", "127.0.0.1", "sslmode=require&channel_binding=require", "encrypted"],
  ["tls", "127.0.0.1", "sslmode=no-verify&schema=public&pgbouncer=true&connection_limit=1", "encrypted"],
  ["tls", "127.0.0.1", "options=-c%20search_path%3Dpublic&search_path=public", "encrypted"],
  ["tls", "127.0.0.1", "sslmode=verify-ca&sslrootcert=./ca.crt", "encrypted"],
  ["tls", "localhost", "sslmode=verify-full&sslrootcert=./ca.crt", "encrypted"],
  ["tls", "localhost", "sslaccept=strict&sslcert=./ca.crt", "encrypted"],
  ["cert", "localhost", "sslcert=./client.crt&sslkey=./client.key", "encrypted"],
  ["plain", "127.0.0.1", "", "plain"],
  ["tls", "", "host=SOCKETS&sslmode=require", "plain"],
  ["tls", "127.0.0.1", "sslmode=disable", /SetupError: .*pg_hba.conf/],
  ["plain", "127.0.0.1", "sslmode=require", /SetupError: .*pg_hba.conf/],
  ["plain", "127.0.0.1", "sslmode=disable&channel_binding=require", /SetupError: .*needs TLS/],
  ["tls", "localhost", "sslmode=verify-full", /SetupError: .*Add sslrootcert=/],
  ["tls", "localhost", "sslmode=require&sslrootcert=./other.crt", /SetupError: .*not signed by a trusted CA/],
  ["tls", "127.0.0.1", "sslmode=verify-full&sslrootcert=./ca.crt", /SetupError: .*another host name/],
  ["tls", "localhost", "sslrootcert=./ca.crt&sslcrl=./clean.crl", "encrypted"],
  ["tls", "localhost", "sslrootcert=./ca.crt&sslcrl=./revoked.crl", /SetupError: .*revoked/],
  ["tls", "localhost", "sslrootcert=./ca.crt&sslcrldir=./lists", /SetupError: .*revoked/],
  ["tls", "localhost", "hostaddr=127.0.0.1&sslmode=verify-full&sslrootcert=./ca.crt&sslsni=0", "encrypted"],
  ["tls", "db.invalid", "hostaddr=127.0.0.1", "encrypted"],
  ["tls", "db.invalid", "hostaddr=127.0.0.1&sslmode=verify-full&sslrootcert=./ca.crt", /another host name/],
  ["tls", "127.0.0.1", "sslmode=require&ssl_min_protocol_version=TLSv1.3", "encrypted"],
  ["tls", "127.0.0.1", "sslmode=require&ssl_max_protocol_version=TLSv1.2", /SetupError: .*versions of TLS/],
  ["cert", "localhost", "sslcert=./client.crt&sslkey=./client.key&sslcertmode=disable", /SetupError: .*pg_hba.conf/],
  ["plain", "127.0.0.1", "requiressl=1", /SetupError: .*pg_hba.conf/],
  ["tls", "127.0.0.1", "require_auth=scram-sha-256,oauth", "encrypted"],
  ["tls", "127.0.0.1", "require_auth=!scram-sha-256", /SetupError: .*require_auth/],
  ["tls", "127.0.0.1", "ssl_mode=require", /SetupError: Postgres refused "ssl_mode" in DATABASE_URL/],
])("%s@%s with ?%s, in both drivers: %s", async (user, host, query, expected) => {
  expect(await tryBothDrivers(urlOf(user, host, query))).toEqual(Array(2).fill(expect.stringMatching(expected)));
});

test("a URL that demands TLS never falls back to a server without it", async () => {
  const refusals = await tryBothDrivers(`${inject("postgresUrl")}?sslmode=require`);
  expect(refusals).toEqual(Array(2).fill(expect.stringMatching(/SetupError: .*does not offer/)));
});

test.each(["PGSSLCRL", "HOME"])("a revocation list is found through %s", async (variable) => {
  vi.stubEnv(variable, variable === "HOME" ? folder : join(folder, "revoked.crl"));
  onTestFinished(() => void vi.unstubAllEnvs());
  const refusals = await tryBothDrivers(urlOf("tls", "localhost", `sslrootcert=./ca.crt&application_name=${variable}`));
  expect(refusals).toEqual(Array(2).fill(expect.stringMatching(/SetupError: .*revoked/)));
});

test("the password file is read for the host that answers, unless others can read it", async () => {
  const url = `postgres://tls@other:1,localhost:${server.port}/postgres?hostaddr=127.0.0.1,127.0.0.1&passfile=${folder}/pgpass`;
  expect(await tryBothDrivers(url)).toEqual(["encrypted", "encrypted"]);
  chmodSync(join(folder, "pgpass"), 0o644);
  expect(await tryBothDrivers(url)).toEqual(Array(2).fill(expect.stringContaining("chmod 600")));
});

test("the queue sends no password in a way that require_auth forbids, although the trial connection was asked properly", async () => {
  const relay = await Relay.start(inject("postgresUrl"));
  onTestFinished(() => relay.close());
  const url = `${relay.url}?sslmode=disable&require_auth=scram-sha-256`;
  await openPool(url)`select`;
  const sent = [];
  const askForPlainPassword = Buffer.from([0x52, 0, 0, 0, 8, 0, 0, 0, 3]);
  relay.tap = ({ client }) => ({
    fromClient: (chunk) => sent.push(chunk),
    fromServer: () => client.write(askForPlainPassword),
  });
  await expect(migratePostgresQueue(url)).rejects.toMatchObject({ code: "AUTH_METHOD_REFUSED" });
  expect(sent).toHaveLength(1);
});
