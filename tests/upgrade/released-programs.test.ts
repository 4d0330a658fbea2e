import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { scratchFolder } from "../harness/scratch.ts";
import { FORMATS, hasRelease, ROOT, releaseFolder } from "./release.ts";

const CODE_BLOCK = /^```ts\n([\s\S]*?)^```/gm;

/** These install and build frameworks of their own, as `npm run test:frameworks` does for today's copies. */
const FRAMEWORK_EXAMPLES = /examples\/(express-kysely|nestjs|next-prisma)$/;

const EXAMPLE_TESTS = { 1: 3, 2: 4 };

describe.runIf(hasRelease).each(FORMATS)("the examples and the code in the docs of format %i, unchanged", (format) => {
  const project = scratchFolder();
  const node = (...args) =>
    promisify(execFile)(process.execPath, args, { cwd: project, env: { ...process.env, NO_COLOR: "1" } }).then(
      ({ stdout }) => ({ code: 0, stdout }),
      ({ code, stdout, stderr }) => ({ code, stdout: stdout + stderr }),
    );

  beforeAll(() => {
    const release = releaseFolder(format);
    cpSync(join(release, "examples"), join(project, "examples"), {
      recursive: true,
      filter: (path) => !FRAMEWORK_EXAMPLES.test(path),
    });
    const pages = readdirSync(join(release, "docs"), { recursive: true }).filter((name) => name.endsWith(".md"));
    for (const page of pages) {
      mkdirSync(join(project, "docs", page), { recursive: true });
      for (const { 1: code, index } of readFileSync(join(release, "docs", page), "utf8").matchAll(CODE_BLOCK)) {
        writeFileSync(join(project, "docs", page, /^\/\/ ([\w.-]+\.ts)\s/.exec(code)?.[1] ?? `${index}.ts`), code);
      }
    }
    mkdirSync(join(project, "node_modules"));
    symlinkSync(ROOT, join(project, "node_modules/hookwell"));
    // The docs import the libraries that the tests use too.
    for (const folder of ["tests/node_modules", "node_modules"]) {
      const inScope = (scope) => readdirSync(join(ROOT, folder, scope)).map((name) => `${scope}/${name}`);
      for (const name of readdirSync(join(ROOT, folder)).flatMap((one) => (one.startsWith("@") ? inScope(one) : one))) {
        const link = join(project, "node_modules", name);
        mkdirSync(dirname(link), { recursive: true });
        if (!name.startsWith(".") && !existsSync(link)) symlinkSync(join(ROOT, folder, name), link);
      }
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
    expect(stdout).toContain(`${EXAMPLE_TESTS[format]} passed (${EXAMPLE_TESTS[format]})`);
  });
});
