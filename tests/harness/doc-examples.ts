// Takes code from the manual, so that a test runs exactly what a reader would copy.
import { readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { ROOT } from "../../scripts/workspace.mjs";
import { scratchFolder } from "./scratch.ts";

/** The code blocks in one language. `page` is a path such as `docs/recipes.md`. */
export function blocksOf(page: string, language = "ts"): string[] {
  const blocks = readFileSync(join(ROOT, page), "utf8").matchAll(/^```(\w+)\n(.*?)^```/gms);
  return [...blocks].filter((block) => block[1] === language).map((block) => block[2]);
}

/**
 * Writes each block that starts with a file's name, such as `// sources.ts`, to a new folder that has the tests'
 * libraries. Returns a function that imports one. `edits` maps text to its replacement, such as an address to a mock's.
 */
export function writeExamples(page: string, edits: Record<string, string> = {}, cleanUp = onTestFinished) {
  const folder = scratchFolder();
  cleanUp(() => rmSync(folder, { recursive: true, force: true }));
  symlinkSync(join(ROOT, "tests/node_modules"), join(folder, "node_modules"), "junction");
  let blocks = blocksOf(page);
  for (const [text, replacement] of Object.entries(edits)) {
    if (!blocks.some((code) => code.includes(text))) throw new Error(`No code in ${page} has the text ${text}`);
    blocks = blocks.map((code) => code.replaceAll(text, () => replacement));
  }
  for (const code of blocks) {
    const name = /^\/\/ ([\w.-]+\.ts)\n/.exec(code)?.[1];
    if (name) writeFileSync(join(folder, name), code);
  }
  return (name: string) => import(join(folder, name));
}
