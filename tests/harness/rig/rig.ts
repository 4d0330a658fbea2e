import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { type PostgresOptions, type PrivateServer, startPostgres, startRedis } from "@hookwell/local";
import postgres from "postgres";
import { scratchFolder } from "../scratch.ts";
import { startMysql } from "./mysql.ts";
import { CLI, Program, type ProgramOptions, signal } from "./program.ts";
import { replicateRedis } from "./redis.ts";
import { Relay } from "./relay.ts";
import { sleep } from "./wait.ts";

export type Backend = "redis" | "postgres";
export type Role = "ingest" | "worker" | "admin";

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
  /** The command line of another build. */
  cli?: string;
}

export interface Server {
  url: string;
  port: number;
  /** The ids of the server's process, first, and of its children. */
  processIds(): number[];
  /** SIGKILL, of the server and of each of its children. */
  kill(): void;
  /** SIGSTOP, likewise. Gives the way to let it go on. */
  freeze(): () => void;
  /** Starts it again after `kill`, on the same port and files. */
  restart(): Promise<void>;
}

/** A scratch folder, and every process started in it. `close` ends them all. */
export class Rig {
  readonly directory = scratchFolder();
  readonly #password = randomUUID();
  readonly #cleanUps: (() => unknown)[] = [];
  #programs = 0;
  #closed: Promise<void> | undefined;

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
  hookwell(role: Role, { config, env, nodeFlags = [], cli = CLI }: DeploymentOptions): Deployment {
    const address = ["--host", "127.0.0.1", "--ops-port", "0", ...(role === "worker" ? [] : ["--port", "0"])];
    const program = this.run(process.execPath, [...nodeFlags, cli, role, "--config", config, ...address], env);
    const ready = program.logged(READY[role]).then(({ url, opsUrl }) => ({ url: String(url), opsUrl: String(opsUrl) }));
    return { program, ready };
  }

  /** The data is in `<folder>/data`. If that holds a base backup, the server starts from it. */
  postgres(settings: PostgresOptions["settings"] = {}, folder = "postgres", initdbFlags?: string[]): Promise<Server> {
    const directory = join(this.directory, folder);
    return this.#server((port) => startPostgres({ directory, password: this.#password, settings, initdbFlags, port }));
  }

  mysql(): Promise<Server> {
    const directory = join(this.directory, "mysql");
    return this.#server((port) => startMysql({ directory, password: this.#password, port }));
  }

  redis(folder = "redis", settings: string[] = []): Promise<Server> {
    const directory = join(this.directory, folder);
    return this.#server((port) => startRedis({ directory, password: this.#password, port, settings }));
  }

  /** Two Redis servers that can swap roles. The second starts as the replica, and is in step when this resolves. */
  async redisPair(): Promise<[Server, Server]> {
    const settings = [`masterauth ${this.#password}`, "repl-diskless-sync-delay 0"];
    const pair = await Promise.all([this.redis("redis-a", settings), this.redis("redis-b", settings)]);
    await replicateRedis(...pair);
    return pair;
  }

  /** A relay to `url`, which stands for a DNS name or a load balancer. */
  async relay(url: string): Promise<Relay> {
    const relay = await Relay.start(url);
    this.onClose(() => relay.close());
    return relay;
  }

  connect(url: string): postgres.Sql {
    // The connection stays writable while a fault makes the database read-only for others.
    const connection = { options: "-c default_transaction_read_only=off" };
    const sql = postgres(url, { max: 2, onnotice() {}, backoff: () => 0.1, idle_timeout: 20, connection });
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
    const processIds = () => [server.pid, ...childrenOf(server.pid)];
    const kill = () => signalFamily(server.pid, "SIGKILL");
    return { url: server.url, port: server.port, processIds, kill, freeze, restart };
  }

  close({ keepFiles = false } = {}): Promise<void> {
    this.#closed ??= (async () => {
      for (const cleanUp of this.#cleanUps.toReversed()) await Promise.allSettled([(async () => cleanUp())()]);
      if (!keepFiles) rmSync(this.directory, { recursive: true, force: true });
    })();
    return this.#closed;
  }
}

function childrenOf(parent: number): number[] {
  const table = execFileSync("ps", ["-A", "-o", "pid=", "-o", "ppid="], { encoding: "utf8" });
  return [...table.matchAll(/(\d+) +(\d+)/g)].flatMap(([, pid, ppid]) => (Number(ppid) === parent ? Number(pid) : []));
}

/** Each Postgres backend leads a group of its own, so they are found by their parent, which is stopped meanwhile. */
function signalFamily(parent: number, name: NodeJS.Signals): void {
  signal(parent, "SIGSTOP");
  for (const child of childrenOf(parent)) signal(child, name);
  signal(parent, name);
}
