import { spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../harness/scratch.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

test("npm run payloads shows how a preset reads bodies, captures and forms", () => {
  const folder = scratchFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const issue = (rest) => ({ action: "closed", issue: { id: 1, state: "closed", ...rest } });
  const headers = { "X-GitHub-Event": "issues", "X-GitHub-Delivery": "d1" };
  const files = {
    "a.json": `\uFEFF${JSON.stringify({ headers, body: issue({ updated_at: "2026-01-01T10:00:00Z" }) })}\r\n`,
    "b.JSON": JSON.stringify({ headers, body: "{}" }),
    "c.form": `payload=${encodeURIComponent(JSON.stringify(issue()))}\n`,
    "notes.md": "Not a payload.",
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);

  const { stdout, status } = spawnSync("npm", ["run", "-s", "payloads", "--", "github", folder], {
    cwd: ROOT,
    encoding: "utf8",
  });
  expect(status).toBe(0);
  expect(stdout.trim().split("\n")).toEqual([
    "a.json\tissues.closed\tissue 1 is closed at 2026-01-01T10:00:00.000Z, rank 2\tno subject\tkey d1",
    "b.JSON\tissues\tno entity\tno subject\tkey d1, SHARED with another body in a.json",
    expect.stringMatching(/^c\.form\tunknown\tissue 1 is closed, UNORDERED: time_missing\t/),
    "",
    "files: 3, events: 3, entities: 1, unordered: 1, untyped: 1, shared keys: 1, refused: 0",
  ]);
});
