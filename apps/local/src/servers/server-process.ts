import { type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { accessSync, constants, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { SetupError } from "@hookwell/core";
import { isRunning, pidOf, processIdentity, readIdentities, signalWhenParentExits } from "../processes.ts";

export interface PrivateServer {
  url: string;
  port: number;
  pid: number;
  stop(): Promise<void>;
}

/** How long a server may take to stop before it is killed. */
const STOP_MS = 30_000;

/** Returns the preferred port if it is free, and otherwise any free port. */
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

async function stopProcess(identity: string, signal: NodeJS.Signals): Promise<void> {
  const send = (name: NodeJS.Signals) => {
    try {
      if (isRunning(identity)) process.kill(pidOf(identity), name);
    } catch (error) {
      if (Object(error).code !== "ESRCH") throw error;
    }
  };
  send(signal);
  // A frozen process acts on no signal until it is woken.
  send("SIGCONT");
  for (const deadline = Date.now() + STOP_MS; isRunning(identity); await sleep(20)) {
    if (Date.now() > deadline) send("SIGKILL");
  }
}

/** This file identifies the last server in the folder, and the process that started it. See `processIdentity`. */
const ownersFile = (directory: string) => join(directory, "owners");

/** Stops a server that was left running in this folder when its launcher was killed. Returns the server's pid. */
export async function stopOrphan(directory: string, signal: NodeJS.Signals): Promise<number | undefined> {
  const [server, launcher] = readIdentities(ownersFile(directory));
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
  // The server gets its own process group. Ctrl-C then reaches only us, and we stop the server after the services.
  const child = spawn(program, args, { ...options, cwd: directory, detached: true, stdio });
  const pid = child.pid as number;
  const identity = processIdentity(pid) ?? "";
  signalWhenParentExits(child, stopSignal);
  writeFileSync(ownersFile(directory), `${identity}\n${processIdentity(process.pid)}\n`);
  const exited = new Promise<void>((resolve) => child.once("exit", () => resolve()));
  const stop = () => stopProcess(identity, stopSignal).then(() => exited);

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
