import { spawn } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { until } from "./wait.ts";

export interface LogLine {
  msg: string;
  [field: string]: unknown;
}

export interface ProgramOptions {
  cwd: string;
  env: Record<string, string | undefined>;
  logFile: string;
}

/** The built command line. */
export const CLI = fileURLToPath(new URL("../../../dist/lib/cli.js", import.meta.url));

// The developer's own settings must not point a process at a real server. Extra certificates are of no use on
// loopback, and Node would spend time reading them at every start.
const NOT_INHERITED = /^(HOOKWELL_|PG|DATABASE_URL|REDIS_URL|PORT$|HOST$|NODE_EXTRA_CA_CERTS$)/;
export const inheritedEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !NOT_INHERITED.test(name)),
);

/** Signals a process, or a group by its negative id. One that has just ended is no error. */
export function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch (error) {
    if (Object(error).code !== "ESRCH") throw error;
  }
}

/** A process that logs to a file. It leads a group of its own, so its children end with it. */
export class Program {
  readonly pid: number;
  /** Resolves with the exit code, or the signal that ended it. */
  readonly exited: Promise<number | string>;
  readonly #logFile: string;
  running = true;

  constructor(command: string, args: string[], { cwd, env, logFile }: ProgramOptions) {
    const log = openSync(logFile, "a");
    const child = spawn(command, args, {
      cwd,
      env: { ...inheritedEnv, ...env },
      detached: true,
      stdio: ["ignore", log, log],
    });
    closeSync(log);
    child.on("error", () => {});
    if (child.pid === undefined) throw new Error(`${command} could not be started. Is it installed?`);
    this.pid = child.pid;
    this.#logFile = logFile;
    this.exited = new Promise((resolve) => {
      child.on("exit", (code, endedBy) => {
        this.signalGroup("SIGKILL");
        this.running = false;
        resolve(code ?? String(endedBy));
      });
    });
  }

  get output(): string {
    return readFileSync(this.#logFile, "utf8");
  }

  /** Waits for the first JSON log line with this message. */
  async logged(message: string): Promise<LogLine> {
    const find = () => new RegExp(`^\\{.*"msg":"${message}".*\\}$`, "m").exec(this.output)?.[0];
    await until(() => !this.running || find());
    const line = find();
    if (!line) throw new Error(`A process never logged "${message}":\n${this.output.slice(-2000)}`);
    return JSON.parse(line);
  }

  signalGroup(name: NodeJS.Signals): void {
    if (this.running) signal(-this.pid, name);
  }

  stop(name: NodeJS.Signals = "SIGTERM"): Promise<number | string> {
    if (this.running) signal(this.pid, name);
    return this.exited;
  }
}
