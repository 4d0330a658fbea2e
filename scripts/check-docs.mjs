// Type-checks each ```ts block of the README and docs/ as a module of its own.
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tsc } from "./typescript.mjs";
import { ROOT } from "./workspace.mjs";

process.chdir(ROOT);

const BLOCK = /^ *```(?:ts|typescript)\r?\n([\s\S]*?)^ *```/gm;

/** A block whose first line is a comment such as `// sources.ts` can be imported by the page's other blocks. */
const FILE_NAME = /^\s*\/\/ ([\w./-]+\.ts)\s/;

const pages = ["README.md", ...readdirSync("docs", { recursive: true }).map((name) => `docs/${name}`)].filter(
  (page) => page.endsWith(".md") && existsSync(page),
);

mkdirSync("dist", { recursive: true });
const scratch = mkdtempSync("dist/snippets-");
const origins = new Map();

for (const page of pages) {
  const text = readFileSync(page, "utf8");
  for (const { 1: code, index } of text.matchAll(BLOCK)) {
    const line = text.slice(0, index).split("\n").length;
    const named = `${scratch}/${page}/${FILE_NAME.exec(code)?.[1] ?? `line-${line}.ts`}`;
    const file = origins.has(named) ? named.replace(/\.ts$/, `-${line}.ts`) : named;
    origins.set(file, page);
    mkdirSync(file.replace(/[^/]*$/, ""), { recursive: true });
    // Padded, so that an error's line number is the page's.
    writeFileSync(file, "\n".repeat(line) + code);
  }
}

const project = { extends: `${ROOT}tsconfig.json`, compilerOptions: { moduleDetection: "force" } };
// The snippets may import the tests' libraries, such as database clients.
symlinkSync(`${ROOT}tests/node_modules`, `${scratch}/node_modules`, "junction");
writeFileSync(`${scratch}/tsconfig.json`, JSON.stringify({ ...project, include: ["."], exclude: [] }));
const { passed, output } = tsc(["--project", scratch]);
rmSync(scratch, { recursive: true });

console.log(
  passed ? `${origins.size} snippets type-check.` : output.replace(/^[^(\n]+/gm, (file) => origins.get(file) ?? file),
);
process.exitCode = passed ? 0 : 1;
