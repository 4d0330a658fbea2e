import { execFile } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { scratchFolder } from "../harness/scratch.ts";
import { hasRelease, ROOT, releaseFolder } from "./release.ts";

const CODE_BLOCK = /^```ts\n([\s\S]*?)^```/gm;

describe.runIf(hasRelease)("the release's own examples and the code in its docs, unchanged", () => {
  const project = scratchFolder();
  const node = (...args) =>
    promisify(execFile)(process.execPath, args, { cwd: project, env: { ...process.env, NO_COLOR: "1" } }).then(
      ({ stdout }) => ({ code: 0, stdout }),
      ({ code, stdout, stderr }) => ({ code, stdout: stdout + stderr }),
    );

  beforeAll(() => {
    const release = releaseFolder();
    cpSync(join(release, "examples"), join(project, "examples"), { recursive: true });
    for (const page of readdirSync(join(release, "docs")).filter((name) => name.endsWith(".md"))) {
      mkdirSync(join(project, "docs", page), { recursive: true });
      for (const { 1: code, index } of readFileSync(join(release, "docs", page), "utf8").matchAll(CODE_BLOCK)) {
        writeFileSync(join(project, "docs", page, /^\/\/ ([\w.-]+\.ts)\s/.exec(code)?.[1] ?? `${index}.ts`), code);
      }
    }
    mkdirSync(join(project, "node_modules"));
    symlinkSync(ROOT, join(project, "node_modules/hookwell"));
    for (const name of ["@types", "drizzle-orm", "vitest", "zod"]) {
      symlinkSync(join(ROOT, "node_modules", name), join(project, "node_modules", name));
    }
    writeFileSync(join(project, "package.json"), '{ "type": "module" }');
    const compilerOptions = { moduleDetection: "force" };
    const settings = { extends: join(ROOT, "tsconfig.base.json"), compilerOptions, exclude: ["examples/**/*.test.ts"] };
    writeFileSync(join(project, "tsconfig.json"), JSON.stringify({ ...settings, include: ["docs", "examples"] }));
  }, 300_000);
  afterAll(() => rmSync(project, { recursive: true }));

  test("compile against today's published types", async () => {
    expect(await node(join(ROOT, "scripts/build-types.mjs"))).toMatchObject({ code: 0 });
    expect(await node(join(ROOT, "node_modules/typescript/bin/tsc"))).toEqual({ code: 0, stdout: "" });
  });

  test("pass their tests on today's package", async () => {
    const flags = ["--dir", "examples", "--maxWorkers", "1", "--testTimeout", "90000", "--hookTimeout", "90000"];
    const { code, stdout } = await node(join(ROOT, "node_modules/vitest/vitest.mjs"), "run", ...flags);
    expect(code, stdout).toBe(0);
    expect(stdout).toContain("3 passed (3)");
  });
});
