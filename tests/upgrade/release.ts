import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** The commit of each released format. */
const COMMITS = { 1: "4b868a8", 2: "1baee0f" };
export const FORMATS = [1, 2];

const hasCommit = (commit: string) =>
  spawnSync("git", ["cat-file", "-e", `${commit}^{commit}`], { cwd: ROOT }).status === 0;

/** A shallow clone or a source archive lacks the commits. CI must have them, so there the tests run and fail. */
export const hasRelease = process.env.CI === "true" || Object.values(COMMITS).every(hasCommit);

/**
 * Builds a release with its own lockfile, once for each checkout. Pass the result as the `extra` of a stack's
 * `run`, `ingest`, `worker` or `admin` to start a released process.
 */
export function buildRelease(format: keyof typeof COMMITS) {
  const commit = COMMITS[format];
  const cache = join(ROOT, ".releases");
  const folder = join(cache, commit);
  if (!existsSync(folder)) {
    mkdirSync(cache, { recursive: true });
    const building = mkdtempSync(`${folder}-`);
    const archive = execFileSync("git", ["archive", commit], { cwd: ROOT, maxBuffer: 2 ** 28 });
    execFileSync("tar", ["-x"], { cwd: building, input: archive });
    execFileSync(process.execPath, ["scripts/install.mjs"], { cwd: building, stdio: "pipe" });
    try {
      renameSync(building, folder);
    } catch (error) {
      // Another test file may have built it meanwhile.
      if (!existsSync(folder)) throw error;
      rmSync(building, { recursive: true });
    }
  }
  return { cli: join(folder, "dist/lib/cli.js") };
}

/** A release's source, with its examples and docs. */
export const releaseFolder = (format: keyof typeof COMMITS) => join(buildRelease(format).cli, "../../..");
