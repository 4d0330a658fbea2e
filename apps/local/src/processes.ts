import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

/** The state and start time of a process, if there is one. Slim Linux images have no `ps`. */
function inspect(pid: number): { state?: string; started?: string } {
  if (process.platform !== "linux") {
    const { stdout } = spawnSync("ps", ["-o", "state=,lstart=", "-p", String(pid)], { env: { PATH: "/bin:/usr/bin" } });
    const [state, ...started] = String(stdout).trim().split(/\s+/);
    return { state, started: started.join("-") };
  }
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return { state: fields[0], started: fields[19] };
  } catch {
    return {};
  }
}

/** Names a running process by its id and start time, since the id alone may be another's by the next start. */
export function markOf(pid: number): string | undefined {
  const { state, started } = inspect(pid);
  return started && !state?.startsWith("Z") ? `${pid}@${started}` : undefined;
}

export const pidOf = (mark: string) => Number.parseInt(mark, 10);

export const isRunning = (mark: string) => markOf(pidOf(mark)) === mark;

export const readMarks = (file: string) => (existsSync(file) ? readFileSync(file, "utf8").trim().split("\n") : []);

/** Signals the child if this process ends first, even by `kill -9`: a shell waits for our end of a pipe to close. */
export function endWithUs(child: ChildProcess, signal: NodeJS.Signals): void {
  if (child.pid === undefined) return;
  const script = `read _ || kill -s ${signal.replace("SIG", "")} ${child.pid}`;
  const watcher = spawn("/bin/sh", ["-c", script], { detached: true, stdio: ["pipe", "ignore", "ignore"] });
  watcher.unref();
  watcher.stdin.on("error", () => {});
  child.once("exit", () => watcher.stdin.end("\n"));
}
