// The file by which the commands and the app in a project's folder find the `hookwell dev` that was started there.
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Servers } from "./environment.ts";

export interface RunningDev {
  ingestUrl: string;
  adminUrl: string;
  adminToken: string;
  /** An absolute path. The paths of secret files are relative to its folder. */
  configFile: string;
  /** Set if dev started its own Postgres. */
  privateServers?: Servers;
}

export const devNoticeFile = (directory: string) => resolve(directory, ".hookwell", "dev.json");

/** A `dev` that was killed leaves its notice behind. `owner` identifies the process. */
export function readDevNotice(directory: string): (RunningDev & { owner: string }) | undefined {
  const file = devNoticeFile(directory);
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
}
