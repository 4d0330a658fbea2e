import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SetupError } from "@hookwell/core";
import { isRunning, markOf, pidOf, readMarks } from "../processes.ts";

/** Takes the folder for this process, and gives the function that frees it. */
export function lockDataFolder(folder: string): () => void {
  const file = join(folder, "dev.lock");
  try {
    // Git is told only about a folder of our making, since --data-dir may name one that holds the user's files.
    if (mkdirSync(folder, { recursive: true, mode: 0o700 })) writeFileSync(join(folder, ".gitignore"), "*\n");
    writeFileSync(file, `${markOf(process.pid)}`, { flag: "wx" });
    return () => rmSync(file, { force: true });
  } catch (error) {
    if (!existsSync(file)) {
      throw new SetupError(`${folder} cannot be written (${Object(error).code}). Choose another --data-dir.`);
    }
  }
  const [owner] = readMarks(file);
  if (owner && isRunning(owner)) {
    throw new SetupError(
      `Another \`hookwell dev\` (process ${pidOf(owner)}) is using ${folder}. Stop it, or choose another --data-dir.`,
    );
  }
  rmSync(file, { force: true });
  return lockDataFolder(folder);
}

/** A random value that stays the same across restarts. */
export function keptSecret(folder: string, name: string): string {
  const file = join(folder, name);
  if (!existsSync(file)) writeFileSync(file, randomBytes(16).toString("hex"), { mode: 0o600 });
  return readFileSync(file, "utf8").trim();
}
