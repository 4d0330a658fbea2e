import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { devNoticeFile, type RunningDev, readDevNotice } from "@hookwell/service";
import { isRunning, processIdentity } from "../processes.ts";

/** The `hookwell dev` that was started in this folder, if it still runs. */
export function findRunningDev(directory = process.cwd()): RunningDev | undefined {
  const notice = readDevNotice(directory);
  if (!notice) return undefined;
  const { owner, ...dev } = notice;
  return isRunning(owner) ? dev : undefined;
}

/** Writes the notice for this process. Returns a function that removes it. */
export function announceDev(dev: RunningDev, directory = process.cwd()): () => void {
  const file = devNoticeFile(directory);
  const draft = `${file}.${process.pid}`;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(draft, JSON.stringify({ ...dev, owner: processIdentity(process.pid) }), { mode: 0o600 });
  renameSync(draft, file);
  return () => {
    if (readDevNotice(directory)?.owner === processIdentity(process.pid)) rmSync(file);
  };
}
