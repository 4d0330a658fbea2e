import { execFileSync, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { basename, join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { SetupError } from "@hookwell/core";
import { processIdentity } from "../processes.ts";
import { refuseWindows } from "../refuse-windows.ts";
import { findPostgres, OLDEST_MAJOR } from "./find-postgres.ts";
import { freePort, launchServer, type PrivateServer, stopOrphan } from "./server-process.ts";

export interface PostgresOptions {
  directory: string;
  password: string;
  /** Any free port by default. */
  port?: number;
  settings?: Record<string, string | number>;
  /** Written into a new cluster's own config, so a cluster that exists does not get them. */
  firstSettings?: Record<string, string>;
  /** More flags for `initdb`, used only when the cluster is created. */
  initdbFlags?: string[];
}

interface Cluster {
  directory: string;
  binaries: string;
  /** An open file descriptor for `directory`. Postgres's programs receive it as descriptor 3. */
  descriptor: number;
  /** The path by which those programs reach `directory`. */
  seenAs: string;
  runAs: Pick<SpawnOptions, "uid" | "gid" | "env">;
}

/** The role is named `hookwell`, so the usual `"$user", public` would put an app's tables among Hookwell's views. */
export const APP_SETTINGS = { search_path: "public" };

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

/** Creates the cluster under a temporary name, so that an interrupted start leaves no half-made cluster behind. */
async function createData(
  { directory, binaries, descriptor, seenAs, runAs }: Cluster,
  password: string,
  { initdbFlags: flags = [], firstSettings = {} }: Pick<PostgresOptions, "initdbFlags" | "firstSettings">,
) {
  for (const name of fs.readdirSync(directory)) {
    if (name.startsWith(DRAFT_PREFIX)) fs.rmSync(join(directory, name), { recursive: true, maxRetries: 5 });
  }
  const draft = fs.mkdtempSync(join(directory, DRAFT_PREFIX));
  const seen = join(seenAs, basename(draft));
  try {
    fs.writeFileSync(join(draft, "password"), password, { mode: 0o600 });
    for (const path of [join(draft, "password"), draft]) fs.chownSync(path, runAs.uid ?? -1, runAs.gid ?? -1);
    const args = [`--pgdata=${seen}/data`, "--username=hookwell", `--pwfile=${seen}/password`, "--auth=scram-sha-256"];
    const initdb = spawn(join(binaries, "initdb"), [...args, ...flags, "--encoding=UTF8", "--locale=C", "--no-sync"], {
      ...runAs,
      cwd: "/",
      stdio: ["ignore", "ignore", "pipe", descriptor],
    });
    const [[code], output] = await Promise.all([once(initdb, "close"), initdb.stderr && text(initdb.stderr)]);
    if (code !== 0) throw new SetupError(`Postgres could not create a database in ${directory}:\n${output?.trim()}`);
    for (const [name, value] of Object.entries(firstSettings)) {
      fs.appendFileSync(join(draft, "data", "postgresql.conf"), `${name} = '${value}'\n`);
    }
    fs.renameSync(join(draft, "data"), join(directory, "data"));
  } finally {
    fs.rmSync(draft, { recursive: true, force: true });
  }
}

/** Removes a stale lock file. Postgres would respect it while any process has that id, even an unrelated one. */
async function clearLastRun(directory: string): Promise<void> {
  const lastPid = await stopOrphan(directory, STOP_SIGNAL);
  const file = join(directory, "data", "postmaster.pid");
  if (!fs.existsSync(file)) return;
  const pid = Number.parseInt(fs.readFileSync(file, "utf8"), 10);
  if (pid === lastPid || !processIdentity(pid)) fs.rmSync(file);
}

/** Starts the cluster in `directory` on loopback. Creates the cluster first if there is none. */
export async function startPostgres({ password, settings, ...options }: PostgresOptions): Promise<PrivateServer> {
  refuseWindows();
  const directory = resolve(options.directory);
  const data = join(directory, "data");
  fs.mkdirSync(directory, { recursive: true });
  // Our own variables may hold secrets, so they are not passed on. On macOS, Postgres needs a locale to start.
  const env = { PATH: process.env.PATH, LD_LIBRARY_PATH: process.env.LD_LIBRARY_PATH, LC_ALL: "C" };
  const runAs = { ...chooseUser(data), env };
  const binaries = requireBinaries(data, runAs);
  await clearLastRun(directory);

  // Another user cannot open a path under a private folder such as /root, but can use a descriptor for it.
  const isOtherUser = runAs.uid !== undefined;
  if (isOtherUser) fs.chmodSync(directory, fs.statSync(directory).mode | 0o011);
  const seenAs = isOtherUser && process.platform === "linux" ? "/proc/self/fd/3" : directory;
  const descriptor = fs.openSync(directory, "r");
  try {
    if (!fs.existsSync(data)) await createData({ directory, binaries, descriptor, seenAs, runAs }, password, options);
    const port = options.port ?? (await freePort());
    const all = { listen_addresses: "127.0.0.1", port, unix_socket_directories: "", ...settings };
    const args = ["-D", join(seenAs, "data"), ...Object.entries(all).flatMap((pair) => ["-c", pair.join("=")])];
    const server = await launchServer(join(binaries, "postgres"), args, {
      ...runAs,
      directory,
      inherit: descriptor,
      ready: /ready to accept (read.only )?connections/,
      stopSignal: STOP_SIGNAL,
    });
    return { ...server, port, url: `postgres://hookwell:${encodeURIComponent(password)}@127.0.0.1:${port}/postgres` };
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Each takes the place of a `PG*` variable, or of a line in the service that PGSERVICE names. */
const OWN_PARAMETERS = new URLSearchParams({
  hostaddr: "127.0.0.1",
  sslmode: "disable",
  gssencmode: "disable",
  channel_binding: "disable",
  require_auth: "scram-sha-256",
  target_session_attrs: "any",
  // An empty value would count as unset.
  options: "-c client_encoding=UTF8",
});

/**
 * A private server's URL for Hookwell's own use. The environment fills in what a URL leaves out, and its settings are meant
 * for another database: PGHOSTADDR would even lead there. Give users the plain URL, because some clients refuse this one.
 */
export const ignoringEnvironment = (privateUrl: string) => `${privateUrl}?${OWN_PARAMETERS}`;
