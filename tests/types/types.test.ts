import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig, SetupError } from "hookwell";
import { toden } from "hookwell/providers";
import { API } from "typescript/sync";
import { expect, onTestFinished, test } from "vitest";
import { tsc } from "../../scripts/typescript.mjs";
import { ENTRY_POINTS } from "../../scripts/workspace.mjs";
import { describeTypes } from "../harness/exported-types.ts";

const path = (name) => fileURLToPath(new URL(name, import.meta.url));

test("the *.types.ts programs compile, and their marked mistakes do not", () => {
  expect(tsc(["--project", path("tsconfig.json")])).toEqual({ passed: true, output: "" });
});

test("an editor suggests the known types, kinds, fields and statuses", () => {
  const api = new API({ cwd: path(".") });
  onTestFinished(() => api.close());
  const [{ languageService }] = api.createSnapshot({ openProjects: [path("tsconfig.json")] }).getProjects();
  const file = path("typed-presets.types.ts");
  const marks = [...readFileSync(file, "utf8").matchAll(/\/\* suggests (.*?) \*\/\s*"?/g)];
  expect(marks.length).toBeGreaterThan(10);
  for (const mark of marks) {
    const entries = languageService.getCompletionsAtPosition(file, mark.index + mark[0].length)?.entries ?? [];
    expect.soft(entries.map(({ name }) => name)).toEqual(expect.arrayContaining(mark[1].split(" ")));
  }
});

test("every type that a public signature uses is exported", () => {
  const entries = Object.fromEntries(ENTRY_POINTS.map(({ specifier, source }) => [specifier, source]));
  const { "the types that these mention": members, ...exports } = describeTypes(entries);
  const namesIn = (lines) => new Set(lines.map((line) => /^(?:type )?(\w+)/.exec(line)[1]));
  const exported = namesIn(Object.values(exports).flat());
  // The steps by which exported types select an event. No signature names them.
  const steps = [
    "Having",
    "KindOf",
    "OrElse",
    "Prefixes",
    "TypeOf",
    "TypesMatching",
    "WithAnyType",
    "WithKind",
    "WithType",
  ];
  expect([...namesIn(members)].filter((name) => !exported.has(name)).sort()).toEqual(steps);
});

test("a mistake in a config throws the exported SetupError, with a code", () => {
  const kyc = toden("kyc", { secrets: "secret" });
  const mistakes = [
    () => defineConfig({ sources: [] }),
    () => defineConfig({ sources: [kyc, kyc] }),
    () => kyc.onLatest("verifications", { name: "handler", run() {} }),
  ];
  for (const mistake of mistakes) {
    expect(mistake).toThrow(SetupError);
    expect(mistake).toThrow(expect.objectContaining({ code: "config_invalid" }));
  }
  expect(new SetupError("A message alone.").code).toBe("setup_failed");
});
