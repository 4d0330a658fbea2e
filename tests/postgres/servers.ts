import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { closeDatabase, openDatabase } from "@hookwell/db";
import { findProgram, freePort, startPostgres } from "@hookwell/local";
import { afterAll, onTestFinished } from "vitest";
import { runOn } from "../harness/databases.ts";
import { scratchFolder } from "../harness/scratch.ts";
import { until } from "../harness/stack.ts";

export const PASSWORD = "a-password";

export function openPool(url, options = {}) {
  const sql = openDatabase(url, { name: "test", connections: 2, timeoutSeconds: 0, ...options });
  onTestFinished(() => closeDatabase(sql));
  return sql;
}

/** A folder for the tests of one file, which servers that run as another user can read. */
export function useFolder() {
  const folder = scratchFolder();
  chmodSync(folder, 0o755);
  afterAll(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A primary, and a standby that streams from it. */
export async function startPrimaryAndStandby() {
  const folder = scratchFolder();
  const [first, second] = ["primary", "standby"].map((name) => ({ directory: join(folder, name), password: PASSWORD }));
  await (await startPostgres(first)).stop();
  execFileSync("cp", ["-a", first.directory, second.directory]);
  writeFileSync(join(second.directory, "data", "standby.signal"), "");
  const primary = await startPostgres(first);
  // The launcher waits for a server that accepts writes, which a standby never announces.
  const settings = { primary_conninfo: primary.url, log_line_prefix: "(ready to accept connections?) " };
  const standby = await startPostgres({ ...second, settings });
  await until(() => runOn(standby.url, "select").catch(() => false));
  async function stop() {
    await Promise.all([primary.stop(), standby.stop()]);
    rmSync(folder, { recursive: true });
  }
  return { primary, standby, stop };
}

/** Writes `name`.crt and `name`.key. */
export function makeCertificate(folder, name, subject, ...extra) {
  const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", `${name}.key`];
  const args = ["req", "-x509", ...key, "-out", `${name}.crt`, "-subj", `/CN=${subject}`, ...extra];
  execFileSync("openssl", args, { cwd: folder, stdio: "pipe" });
}

export const pgbouncer = findProgram("pgbouncer") ?? findProgram("pgbouncer", ["/usr/sbin"]);

/** Returns the URL of PgBouncer in transaction mode, in front of a stack's database. */
export async function startPgBouncer({ databaseUrl, directory }, extraSettings = [], cleanUp = onTestFinished) {
  const url = new URL(databaseUrl);
  const port = await freePort();
  const file = join(directory, `pgbouncer-${port}.ini`);
  const settings = [
    ...["[databases]", `* = host=127.0.0.1 port=${url.port} user=${url.username} password=${url.password}`],
    ...["[pgbouncer]", "listen_addr = 127.0.0.1", `listen_port = ${port}`, "unix_socket_dir =", "auth_type = any"],
    ...["pool_mode = transaction", ...extraSettings],
  ];
  writeFileSync(file, settings.join("\n"));
  const bouncer = spawn(pgbouncer, [...(process.getuid() === 0 ? ["-u", "nobody"] : []), file], { stdio: "ignore" });
  cleanUp(() => bouncer.kill("SIGKILL") && once(bouncer, "exit"));
  url.port = String(port);
  await until(() => runOn(url.href, "select").catch(() => false));
  return url.href;
}
