import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** The commit that users run today. */
const COMMIT = "4b868a8";

/** A shallow clone or a source archive lacks the commit. CI must have it, so there the tests run and fail. */
export const hasRelease =
  process.env.CI === "true" || spawnSync("git", ["cat-file", "-e", `${COMMIT}^{commit}`], { cwd: ROOT }).status === 0;

/**
 * Builds the release with its own lockfile, once for each checkout. Pass the result as the `extra` of a stack's
 * `run`, `ingest`, `worker` or `admin` to start a released process.
 */
export function buildRelease() {
  const cache = join(ROOT, ".releases");
  const folder = join(cache, COMMIT);
  if (!existsSync(folder)) {
    mkdirSync(cache, { recursive: true });
    const building = mkdtempSync(`${folder}-`);
    const archive = execFileSync("git", ["archive", COMMIT], { cwd: ROOT, maxBuffer: 2 ** 28 });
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

/** The release's source, with its examples and docs. */
export const releaseFolder = () => join(buildRelease().cli, "../../..");
