import { chmodSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** An empty folder that Postgres can enter, though it runs as another user under root. */
export function scratchFolder(parent = tmpdir()): string {
  const folder = mkdtempSync(join(parent, "hookwell-test-"));
  chmodSync(folder, 0o755);
  return folder;
}
