import { type SpawnOptions, spawnSync } from "node:child_process";
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { embeddedFolders } from "./embedded-postgres.ts";
import { findProgram, pathFolders } from "./server-process.ts";

export const OLDEST_MAJOR = 14;

/** Debian, Homebrew on Apple silicon and on Intel, and Linuxbrew keep each version off the PATH. */
const VERSIONED: [parent: string, name: RegExp][] = [
  ["/usr/lib/postgresql", /^\d+$/],
  ["/opt/homebrew/opt", /^postgresql@\d+$/],
  ["/usr/local/opt", /^postgresql@\d+$/],
  ["/home/linuxbrew/.linuxbrew/opt", /^postgresql@\d+$/],
];

function* candidateFolders(): Generator<string> {
  yield* pathFolders();
  for (const [parent, pattern] of VERSIONED) {
    const names = existsSync(parent) ? readdirSync(parent).filter((name) => pattern.test(name)) : [];
    const newestFirst = names.sort((left, right) => right.localeCompare(left, "en", { numeric: true }));
    yield* newestFirst.map((name) => join(parent, name, "bin"));
  }
  yield* embeddedFolders();
}

/** Finds a Postgres that this user can run, of version `major` if given. An installed one is preferred to ours. */
export function findPostgres(major: number | undefined, runAs: Pick<SpawnOptions, "uid" | "gid" | "env">) {
  for (const candidate of candidateFolders()) {
    const server = findProgram("postgres", [candidate]);
    const folder = server && dirname(realpathSync(server));
    if (!folder || !findProgram("initdb", [folder])) continue;
    const { stdout } = spawnSync(join(folder, "postgres"), ["--version"], { ...runAs, cwd: "/", encoding: "utf8" });
    const found = Number(/\d+/.exec(stdout ?? "")?.[0]);
    if (major === undefined ? found >= OLDEST_MAJOR : found === major) return folder;
  }
  return undefined;
}
