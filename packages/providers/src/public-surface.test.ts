import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

test("presets take nothing from core that a user cannot import", () => {
  const files = readdirSync(new URL(".", import.meta.url), { recursive: true }).filter((name) =>
    /(?<!\.test)\.ts$/.test(name),
  );
  const imported = files.flatMap(
    (name) => /\{([^}]+)\} from "@hookwell\/core"/.exec(read(name))?.[1].match(/\w+/g) ?? [],
  );
  const exported = read("../../../src/index.ts").match(/\w+/g);
  expect(imported).toContain("defineProvider");
  expect(imported.filter((name) => !exported.includes(name))).toEqual([]);
});
