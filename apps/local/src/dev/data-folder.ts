import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SetupError } from "@hookwell/core";
import { isRunning, pidOf, processIdentity, readIdentities } from "../processes.ts";

/** Locks the folder for this process, and returns a function that unlocks it. */
export function lockDataFolder(folder: string): () => void {
  const file = join(folder, "dev.lock");
  try {
    // Only a folder that we created gets a .gitignore, because --data-dir may name a folder with the user's own files.
    if (mkdirSync(folder, { recursive: true, mode: 0o700 })) writeFileSync(join(folder, ".gitignore"), "*\n");
    writeFileSync(file, `${processIdentity(process.pid)}`, { flag: "wx" });
    return () => rmSync(file, { force: true });
  } catch (error) {
    if (!existsSync(file)) {
      throw new SetupError(`${folder} cannot be written (${Object(error).code}). Choose another --data-dir.`);
    }
  }
  const [owner] = readIdentities(file);
  if (owner && isRunning(owner)) {
    throw new SetupError(
      `Another \`hookwell dev\` (process ${pidOf(owner)}) is using ${folder}. Stop it, or choose another --data-dir.`,
    );
  }
  rmSync(file, { force: true });
  return lockDataFolder(folder);
}

/** A random value that stays the same across restarts. */
export function persistentSecret(folder: string, name: string): string {
  const file = join(folder, name);
  if (!existsSync(file)) writeFileSync(file, randomBytes(16).toString("hex"), { mode: 0o600 });
  return readFileSync(file, "utf8").trim();
}
