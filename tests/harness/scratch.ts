import { chmodSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** An empty folder that Postgres can enter, though it runs as another user under root. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "hookwell-test-"));
  chmodSync(folder, 0o755);
  return folder;
}
