import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { isRunning, processIdentity } from "../processes.ts";

export interface RunningDev {
  ingestUrl: string;
  adminUrl: string;
  adminToken: string;
  /** An absolute path. The paths of secret files are relative to its folder. */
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

/** Writes a file by which other commands in this folder find this process. Returns a function that removes it. */
export function announceDev(dev: RunningDev, directory = process.cwd()): () => void {
  const file = noticeFile(directory);
  const draft = `${file}.${process.pid}`;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(draft, JSON.stringify({ ...dev, owner: processIdentity(process.pid) }), { mode: 0o600 });
  renameSync(draft, file);
  return () => {
    if (readNotice(directory)?.owner === processIdentity(process.pid)) rmSync(file);
  };
}
