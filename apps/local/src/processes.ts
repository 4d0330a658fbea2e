import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { tryRead } from "@hookwell/core";

/** The state and start time of a process, if there is one. Slim Linux images have no `ps`. */
function inspect(pid: number): { state?: string; started?: string } {
  if (process.platform !== "linux") {
    const { stdout } = spawnSync("ps", ["-o", "state=,lstart=", "-p", String(pid)], { env: { PATH: "/bin:/usr/bin" } });
    const [state, ...started] = String(stdout).trim().split(/\s+/);
    return { state, started: started.join("-") };
  }
  const stat = tryRead(() => readFileSync(`/proc/${pid}/stat`, "utf8"));
  const fields = stat?.slice(stat.lastIndexOf(")") + 2).split(" ") ?? [];
  return { state: fields[0], started: fields[19] };
}

/** Identifies a running process by its id and start time, because the system may reuse the id for another process. */
export function processIdentity(pid: number): string | undefined {
  const { state, started } = inspect(pid);
  return started && !state?.startsWith("Z") ? `${pid}@${started}` : undefined;
}

export const pidOf = (identity: string) => Number.parseInt(identity, 10);

export const isRunning = (identity: string) => processIdentity(pidOf(identity)) === identity;

export const readIdentities = (file: string) => (existsSync(file) ? readFileSync(file, "utf8").trim().split("\n") : []);

/**
 * Signals the child if this process ends first, even by `kill -9`. A small shell process waits for a pipe from this
 * process to close, and then sends the signal.
 */
export function signalWhenParentExits(child: ChildProcess, signal: NodeJS.Signals): void {
  if (child.pid === undefined) return;
  const script = `read _ || kill -s ${signal.replace("SIG", "")} ${child.pid}`;
  const watcher = spawn("/bin/sh", ["-c", script], { detached: true, stdio: ["pipe", "ignore", "ignore"] });
  watcher.unref();
  watcher.stdin.on("error", () => {});
  child.once("exit", () => watcher.stdin.end("\n"));
}
