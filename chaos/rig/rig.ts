import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type PostgresOptions, type PrivateServer, startPostgres, startRedis } from "@hookwell/local";
import postgres from "postgres";
import { Program, type ProgramOptions, signal } from "./program.ts";
import { sleep } from "./wait.ts";

export type Backend = "redis" | "postgres";
export type Role = "ingest" | "worker" | "admin";

const CLI = fileURLToPath(new URL("../../dist/lib/cli.js", import.meta.url));
const READY = { ingest: "ingest is listening", worker: "worker is running", admin: "admin is listening" };

export interface Deployment {
  program: Program;
  /** Resolves once it serves. A worker has no `url`. */
  ready: Promise<{ url: string; opsUrl: string }>;
}

export interface DeploymentOptions {
  config: string;
  env: ProgramOptions["env"];
  nodeFlags?: string[];
}

export interface Server {
  url: string;
  port: number;
  /** SIGKILL, of the server and of each of its children. */
  kill(): void;
  /** SIGSTOP, likewise. Gives the way to let it go on. */
  freeze(): () => void;
  /** Starts it again after `kill`, on the same port and files. */
  restart(): Promise<void>;
}

/** A scratch folder, and every process started in it. `close` ends them all. */
export class Rig {
  readonly directory = mkdtempSync(join(tmpdir(), "hookwell-rig-"));
  readonly #password = randomUUID();
  readonly #cleanUps: (() => unknown)[] = [];
  #programs = 0;
  #closed: Promise<void> | undefined;

  constructor() {
    // Under root, Postgres runs as another user.
    chmodSync(this.directory, 0o755);
  }

  get closed(): boolean {
    return this.#closed !== undefined;
  }

  /** Clean-ups run last first. */
  onClose(cleanUp: () => unknown): void {
    this.#cleanUps.push(cleanUp);
  }

  #refuseIfClosed(): void {
    if (this.closed) throw new Error("The run has been stopped.");
  }

  run(command: string, args: string[], env: ProgramOptions["env"] = {}): Program {
    this.#refuseIfClosed();
    const logFile = join(this.directory, `${++this.#programs}.log`);
    const program = new Program(command, args, { cwd: this.directory, env, logFile });
    this.onClose(() => program.stop("SIGKILL"));
    return program;
  }

  /** Runs the built command line, with metrics on. */
  hookwell(role: Role, { config, env, nodeFlags = [] }: DeploymentOptions): Deployment {
    const address = ["--host", "127.0.0.1", "--ops-port", "0", ...(role === "worker" ? [] : ["--port", "0"])];
    const program = this.run(process.execPath, [...nodeFlags, CLI, role, "--config", config, ...address], env);
    const ready = program.logged(READY[role]).then(({ url, opsUrl }) => ({ url: String(url), opsUrl: String(opsUrl) }));
    return { program, ready };
  }

  postgres(settings: PostgresOptions["settings"] = {}): Promise<Server> {
    const directory = join(this.directory, "postgres");
    return this.#server((port) => startPostgres({ directory, password: this.#password, settings, port }));
  }

  redis(folder = "redis"): Promise<Server> {
    const directory = join(this.directory, folder);
    return this.#server((port) => startRedis({ directory, password: this.#password, port }));
  }

  connect(url: string): postgres.Sql {
    const sql = postgres(url, { max: 2, onnotice() {}, backoff: () => 0.1, idle_timeout: 20 });
    this.onClose(() => sql.end({ timeout: 0 }));
    return sql;
  }

  async #server(start: (port?: number) => Promise<PrivateServer>): Promise<Server> {
    const launch = (port?: number) => {
      this.#refuseIfClosed();
      const starting = start(port);
      // First in the list, so that servers outlast their clients.
      this.#cleanUps.unshift(async () => (await starting).stop());
      return starting;
    };
    let server = await launch();
    const restart = async (triesLeft = 100): Promise<void> => {
      try {
        server = await launch(server.port);
      } catch (error) {
        // The killed processes may still hold the port or the shared memory.
        if (triesLeft === 0 || this.closed) throw error;
        await sleep(200);
        await restart(triesLeft - 1);
      }
    };
    const freeze = () => {
      const thaw = () => signalFamily(server.pid, "SIGCONT");
      signalFamily(server.pid, "SIGSTOP");
      // A frozen server would never stop.
      this.onClose(thaw);
      return thaw;
    };
    return { url: server.url, port: server.port, kill: () => signalFamily(server.pid, "SIGKILL"), freeze, restart };
  }

  close({ keepFiles = false } = {}): Promise<void> {
    this.#closed ??= (async () => {
      for (const cleanUp of this.#cleanUps.toReversed()) await Promise.allSettled([(async () => cleanUp())()]);
      if (!keepFiles) rmSync(this.directory, { recursive: true, force: true });
    })();
    return this.#closed;
  }
}

/** Each Postgres backend leads a group of its own, so they are found by their parent, which is stopped meanwhile. */
function signalFamily(parent: number, name: NodeJS.Signals): void {
  signal(parent, "SIGSTOP");
  const table = execFileSync("ps", ["-A", "-o", "pid=", "-o", "ppid="], { encoding: "utf8" });
  for (const [, pid, ppid] of table.matchAll(/(\d+) +(\d+)/g)) {
    if (Number(ppid) === parent) signal(Number(pid), name);
  }
  signal(parent, name);
}
