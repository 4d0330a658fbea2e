// Writes dist/types: the declarations that the entry points reach, with the workspace's names made relative.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { posix } from "node:path";
import { tsc } from "./typescript.mjs";
import { ENTRY_POINTS, MEMBERS, ROOT } from "./workspace.mjs";

process.chdir(ROOT);

const ENTRIES = ENTRY_POINTS.map(({ name }) => `src/${name}`);
// Not on a comment's line, which may show an import too.
const SPECIFIER = /(?<!^ *\/?\*.*)(?<=\bfrom "|\bimport\("|\bimport ")(?:\.|@hookwell\/)[^"]*/gm;

const paths = Object.fromEntries(MEMBERS.map(({ name, folder }) => [name, [`${ROOT}${folder}/src/index.ts`]]));

mkdirSync("dist", { recursive: true });
rmSync("dist/types", { recursive: true, force: true });
const emitted = mkdtempSync("dist/emitted-");

function emit() {
  const output = { noEmit: false, noCheck: true, declaration: true, emitDeclarationOnly: true, outDir: "." };
  const project = {
    extends: `${ROOT}tsconfig.base.json`,
    compilerOptions: { ...output, rootDir: ROOT, paths },
    files: ENTRIES.map((entry) => `${ROOT}${entry}.ts`),
  };
  writeFileSync(`${emitted}/tsconfig.json`, JSON.stringify(project));
  const run = tsc(["--project", emitted]);
  if (!run.passed) throw new Error(run.output);
}

/** `module` is a source file's path from the root, less its extension. */
function keep(module) {
  const target = `dist/types/${module}.d.ts`;
  if (existsSync(target)) return;
  const folder = posix.dirname(module);
  const imported = [];
  const text = readFileSync(`${emitted}/${module}.d.ts`, "utf8").replace(SPECIFIER, (specifier) => {
    const member = MEMBERS.find(({ name }) => name === specifier);
    const other = member ? `${member.folder}/src/index` : posix.join(folder, specifier).replace(/\.[jt]sx?$/, "");
    imported.push(other);
    return `${posix.relative(folder, other).replace(/^(?!\.\.\/)/, "./")}.js`;
  });
  mkdirSync(posix.dirname(target), { recursive: true });
  // TypeScript loads no global types by default, and our declarations use Buffer.
  writeFileSync(target, ENTRIES.includes(module) ? `/// <reference types="node" />\n${text}` : text);
  imported.forEach(keep);
}

try {
  emit();
  ENTRIES.forEach(keep);
} finally {
  rmSync(emitted, { recursive: true });
}
