import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { tryRead } from "@hookwell/core";

// Files are polled, because change events get lost when an editor saves by renaming, and in container mounts.
const POLL_MS = 250;

const SOURCE_FILE = /\.([cm]?[jt]sx?|json)$/;
const MAX_SEARCHED = 2000;

const changedAtMs = (file: string) => tryRead(() => statSync(file).ctimeMs);

/** Lists nearby source files. They are watched when the config failed to load, since its imports are then unknown. */
export function sourcesUnder(root: string): string[] {
  const found: string[] = [];
  const folders = [root];
  for (const folder of folders) {
    if (found.length + folders.length > MAX_SEARCHED) break;
    // A folder that cannot be read holds nothing that the config could import.
    for (const entry of tryRead(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
      if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
      if (entry.isDirectory()) folders.push(join(folder, entry.name));
      else if (SOURCE_FILE.test(entry.name)) found.push(join(folder, entry.name));
    }
  }
  return found;
}

/**
 * Resolves with the first listed file that is changed, created or removed. `readAtMs` is when the load began, so that a
 * save during the load is not missed.
 */
export function nextChange(list: () => string[], readAtMs: number, signal: AbortSignal): Promise<string> {
  const before = new Map(list().map((file) => [file, changedAtMs(file)]));
  const nowMs = Date.now();
  const hasChanged = (file: string) => {
    const atMs = before.get(file);
    return changedAtMs(file) !== atMs || (atMs !== undefined && atMs > readAtMs && atMs <= nowMs);
  };
  return new Promise((resolve) => {
    const timer = setInterval(() => {
      const changed = list().find(hasChanged);
      if (changed) resolve(changed);
    }, POLL_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  });
}
