import { type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { accessSync, constants, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { SetupError } from "@hookwell/core";
import { endWithUs, isRunning, markOf, pidOf, readMarks } from "../processes.ts";

export interface PrivateServer {
  url: string;
  port: number;
  pid: number;
  stop(): Promise<void>;
}

/** How long a server may take to stop before it is killed. */
const STOP_MS = 30_000;

/** The port that is asked for if it is free, and otherwise any other. */
export async function freePort(preferred = 0): Promise<number> {
  const server = createServer().listen(preferred, "127.0.0.1");
  try {
    await once(server, "listening");
  } catch (error) {
    if (preferred === 0) throw error;
    return freePort();
  }
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}

export const pathFolders = () => (process.env.PATH ?? "").split(delimiter).filter(Boolean);

/** Debian keeps servers in /usr/sbin, which only root has on its PATH. */
export function findProgram(name: string, folders = [...pathFolders(), "/usr/sbin"]): string | undefined {
  return folders
    .map((folder) => join(folder, name))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

async function stopProcess(mark: string, signal: NodeJS.Signals): Promise<void> {
  const send = (name: NodeJS.Signals) => {
    try {
      if (isRunning(mark)) process.kill(pidOf(mark), name);
    } catch (error) {
      if (Object(error).code !== "ESRCH") throw error;
    }
  };
  send(signal);
  // A frozen process acts on no signal until it is woken.
  send("SIGCONT");
  for (const deadline = Date.now() + STOP_MS; isRunning(mark); await sleep(20)) {
    if (Date.now() > deadline) send("SIGKILL");
  }
}

/** Holds the marks of the folder's last server and of the process that started it. */
const ownersFile = (directory: string) => join(directory, "owners");

/** Stops the server that a killed launcher left in this folder, if it still runs. Gives the id that it had. */
export async function stopOrphan(directory: string, signal: NodeJS.Signals): Promise<number | undefined> {
  const [server, launcher] = readMarks(ownersFile(directory));
  if (!server || !launcher) return undefined;
  if (isRunning(server) && isRunning(launcher) && pidOf(launcher) !== process.pid) {
    throw new SetupError(`${directory} is in use by process ${pidOf(launcher)}. Stop it, or use another folder.`);
  }
  await stopProcess(server, signal);
  return pidOf(server);
}

export interface Launch extends Pick<SpawnOptions, "env" | "uid" | "gid"> {
  directory: string;
  /** What the server prints once it is ready. */
  ready: RegExp;
  stopSignal: NodeJS.Signals;
  /** An open file that the server gets as descriptor 3. */
  inherit?: number;
}

/** Starts a server that cannot outlive this process, and resolves once it is ready. */
export function launchServer(
  program: string,
  args: string[],
  { directory, ready, stopSignal, inherit, ...options }: Launch,
): Promise<Pick<PrivateServer, "pid" | "stop">> {
  const stdio: SpawnOptions["stdio"] = ["ignore", "pipe", "pipe", inherit ?? "ignore"];
  // In a group of its own, so that Ctrl-C reaches only us and the servers outlast the services' shutdown.
  const child = spawn(program, args, { ...options, cwd: directory, detached: true, stdio });
  const pid = child.pid as number;
  const mark = markOf(pid) ?? "";
  endWithUs(child, stopSignal);
  writeFileSync(ownersFile(directory), `${mark}\n${markOf(process.pid)}\n`);
  const exited = new Promise<void>((resolve) => child.once("exit", () => resolve()));
  const stop = () => stopProcess(mark, stopSignal).then(() => exited);

  return new Promise((resolve, reject) => {
    let output = "";
    const onData = (chunk: Buffer) => {
      output = output.slice(-4000) + chunk;
      if (ready.test(output)) resolve({ pid, stop });
    };
    child.stdout?.on("data", onData);
    child.stderr?.on("data", onData);
    child.on("error", reject).on("close", () => reject(new SetupError(`${program} did not start:\n${output.trim()}`)));
  });
}
