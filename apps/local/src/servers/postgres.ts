import { execFileSync, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { basename, join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { SetupError } from "@hookwell/core";
import { markOf } from "../processes.ts";
import { findPostgres, OLDEST_MAJOR } from "./find-postgres.ts";
import { freePort, launchServer, type PrivateServer, stopOrphan } from "./server-process.ts";

export interface PostgresOptions {
  directory: string;
  password: string;
  /** Any free one by default. */
  port?: number;
  settings?: Record<string, string | number>;
}

interface Cluster {
  directory: string;
  binaries: string;
  /** `directory`, open. Postgres's programs get it as descriptor 3. */
  descriptor: number;
  /** `directory` as those programs reach it. */
  seenAs: string;
  runAs: Pick<SpawnOptions, "uid" | "gid" | "env">;
}

const DRAFT_PREFIX = "unfinished-";

// "Fast shutdown": it does not wait for clients to leave.
const STOP_SIGNAL = "SIGINT";

/** Postgres refuses to run as root, so root runs it as the data's owner or as nobody. */
function chooseUser(data: string): Pick<SpawnOptions, "uid" | "gid"> {
  if (process.getuid?.() !== 0) return {};
  const owner = fs.statSync(data, { throwIfNoEntry: false });
  const id = (flag: string) => Number(execFileSync("/usr/bin/id", [flag, "nobody"]));
  return owner?.uid ? { uid: owner.uid, gid: owner.gid } : { uid: id("-u"), gid: id("-g") };
}

function requireBinaries(data: string, runAs: Cluster["runAs"]): string {
  const major = fs.existsSync(data) ? Number(fs.readFileSync(join(data, "PG_VERSION"), "utf8")) : undefined;
  const binaries = findPostgres(major, runAs);
  if (binaries) return binaries;
  throw new SetupError(
    major === undefined
      ? `No Postgres ${OLDEST_MAJOR} or later was found. Install it or Hookwell's optional dependencies, or set DATABASE_URL.`
      : `${data} was made by Postgres ${major}, which is not installed. Install it, or delete the folder to start empty.`,
  );
}

/** Under another name until it is whole, so that an interrupted start leaves nothing that passes for a cluster. */
async function createData({ directory, binaries, descriptor, seenAs, runAs }: Cluster, password: string) {
  for (const name of fs.readdirSync(directory)) {
    if (name.startsWith(DRAFT_PREFIX)) fs.rmSync(join(directory, name), { recursive: true, maxRetries: 5 });
  }
  const draft = fs.mkdtempSync(join(directory, DRAFT_PREFIX));
  const seen = join(seenAs, basename(draft));
  try {
    fs.writeFileSync(join(draft, "password"), password, { mode: 0o600 });
    for (const path of [join(draft, "password"), draft]) fs.chownSync(path, runAs.uid ?? -1, runAs.gid ?? -1);
    const args = [`--pgdata=${seen}/data`, "--username=hookwell", `--pwfile=${seen}/password`, "--auth=scram-sha-256"];
    const initdb = spawn(join(binaries, "initdb"), [...args, "--encoding=UTF8", "--locale=C", "--no-sync"], {
      ...runAs,
      cwd: "/",
      stdio: ["ignore", "ignore", "pipe", descriptor],
    });
    const [[code], output] = await Promise.all([once(initdb, "close"), initdb.stderr && text(initdb.stderr)]);
    if (code !== 0) throw new SetupError(`Postgres could not create a database in ${directory}:\n${output?.trim()}`);
    fs.renameSync(join(draft, "data"), join(directory, "data"));
  } finally {
    fs.rmSync(draft, { recursive: true, force: true });
  }
}

/** Postgres takes its lock file to be live while any process has that id, even a zombie or a stranger. */
async function clearLastRun(directory: string): Promise<void> {
  const lastPid = await stopOrphan(directory, STOP_SIGNAL);
  const file = join(directory, "data", "postmaster.pid");
  if (!fs.existsSync(file)) return;
  const pid = Number.parseInt(fs.readFileSync(file, "utf8"), 10);
  if (pid === lastPid || !markOf(pid)) fs.rmSync(file);
}

/** Starts the cluster in `directory`, on loopback, and first makes one if there is none. */
export async function startPostgres({ password, settings, ...options }: PostgresOptions): Promise<PrivateServer> {
  const directory = resolve(options.directory);
  const data = join(directory, "data");
  fs.mkdirSync(directory, { recursive: true });
  // None of our own variables, which may hold secrets. Without a locale it fails to start on macOS.
  const env = { PATH: process.env.PATH, LD_LIBRARY_PATH: process.env.LD_LIBRARY_PATH, LC_ALL: "C" };
  const runAs = { ...chooseUser(data), env };
  const binaries = requireBinaries(data, runAs);
  await clearLastRun(directory);

  // Another user cannot walk to a folder under a private one such as /root, but can enter it by its descriptor.
  const isOtherUser = runAs.uid !== undefined;
  if (isOtherUser) fs.chmodSync(directory, fs.statSync(directory).mode | 0o011);
  const seenAs = isOtherUser && process.platform === "linux" ? "/proc/self/fd/3" : directory;
  const descriptor = fs.openSync(directory, "r");
  try {
    if (!fs.existsSync(data)) await createData({ directory, binaries, descriptor, seenAs, runAs }, password);
    const port = options.port ?? (await freePort());
    const all = { listen_addresses: "127.0.0.1", port, unix_socket_directories: "", ...settings };
    const args = ["-D", join(seenAs, "data"), ...Object.entries(all).flatMap((pair) => ["-c", pair.join("=")])];
    const server = await launchServer(join(binaries, "postgres"), args, {
      ...runAs,
      directory,
      inherit: descriptor,
      ready: /ready to accept connections/,
      stopSignal: STOP_SIGNAL,
    });
    return { ...server, port, url: `postgres://hookwell:${encodeURIComponent(password)}@127.0.0.1:${port}/postgres` };
  } finally {
    fs.closeSync(descriptor);
  }
}
