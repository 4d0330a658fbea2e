import { execFile, execFileSync } from "node:child_process";
import { chownSync, existsSync, mkdirSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { SetupError } from "@hookwell/core";
import { findProgram, freePort, type PrivateServer, pathFolders, spawnServer, stopServer } from "./server-process.ts";

export interface PostgresOptions {
  directory: string;
  password: string;
  /** Any free one by default. */
  port?: number;
  settings?: Record<string, string | number>;
}

function findBinaries(): string {
  const debian = existsSync("/usr/lib/postgresql") ? readdirSync("/usr/lib/postgresql") : [];
  const folders = [...pathFolders(), ...debian.map((major) => `/usr/lib/postgresql/${major}/bin`)];
  const server = findProgram("postgres", folders);
  if (!server) throw new SetupError("No Postgres is installed. Install it, or set DATABASE_URL.");
  return dirname(realpathSync(server));
}

/** Postgres refuses to run as root. */
function unprivileged(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string) => Number(execFileSync("id", [flag, "nobody"]));
  return { uid: id("-u"), gid: id("-g") };
}

export async function startPostgres({
  directory,
  password,
  settings,
  ...options
}: PostgresOptions): Promise<PrivateServer> {
  const binaries = findBinaries();
  const user = unprivileged();
  mkdirSync(directory, { recursive: true });
  if (user) chownSync(directory, user.uid, user.gid);
  const data = join(directory, "data");
  if (!existsSync(join(data, "PG_VERSION"))) {
    const file = join(directory, "password");
    writeFileSync(file, password);
    const args = [
      "-D",
      data,
      "-U",
      "hookwell",
      `--pwfile=${file}`,
      "-A",
      "scram-sha-256",
      "-E",
      "UTF8",
      "--locale=C",
      "-N",
    ];
    await promisify(execFile)(join(binaries, "initdb"), args, { ...user, cwd: directory });
    rmSync(file);
  }
  const port = options.port ?? (await freePort());
  const all = { listen_addresses: "127.0.0.1", port, unix_socket_directories: "", ...settings };
  const args = ["-D", data, ...Object.entries(all).flatMap(([name, value]) => ["-c", `${name}=${value}`])];
  const child = await spawnServer(join(binaries, "postgres"), args, /ready to accept connections/, {
    ...user,
    cwd: directory,
  });
  const url = `postgres://hookwell:${password}@127.0.0.1:${port}/postgres`;
  return { url, port, pid: child.pid as number, stop: () => stopServer(child, "SIGINT") };
}
