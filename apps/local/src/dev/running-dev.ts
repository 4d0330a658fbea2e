import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { isRunning, markOf } from "../processes.ts";

export interface RunningDev {
  ingestUrl: string;
  adminUrl: string;
  adminToken: string;
  /** Absolute. Its folder is where relative secret files are found. */
  configFile: string;
}

const noticeFile = (directory: string) => resolve(directory, ".hookwell", "dev.json");

function readNotice(directory: string): (RunningDev & { owner: string }) | undefined {
  const file = noticeFile(directory);
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
}

/** The `hookwell dev` that was started in this folder, if it still runs. */
export function findRunningDev(directory = process.cwd()): RunningDev | undefined {
  const notice = readNotice(directory);
  if (!notice) return undefined;
  const { owner, ...dev } = notice;
  return isRunning(owner) ? dev : undefined;
}

/** Lets other commands in this folder find this process. Gives the function that withdraws the notice. */
export function announceDev(dev: RunningDev, directory = process.cwd()): () => void {
  const file = noticeFile(directory);
  const draft = `${file}.${process.pid}`;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(draft, JSON.stringify({ ...dev, owner: markOf(process.pid) }), { mode: 0o600 });
  renameSync(draft, file);
  return () => {
    if (readNotice(directory)?.owner === markOf(process.pid)) rmSync(file);
  };
}
