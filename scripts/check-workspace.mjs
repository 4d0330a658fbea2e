// Checks that imports between workspace members go in the allowed directions, and that the published dependencies match
// the catalog. The root's `dependencies` repeat those of the members for the bundle. Knip checks the members' lists,
// and this script checks the root's.
import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { parse } from "yaml";
import { ENTRY_POINTS, EXPORTS, MEMBERS, ROOT } from "./workspace.mjs";

process.chdir(ROOT);

/** Libraries that only the listed members may import. Core uses Drizzle's types for `tx`. */
const ALLOWED_IMPORTERS = {
  bullmq: ["packages/queue"],
  ioredis: ["packages/queue"],
  pg: ["packages/queue"],
  postgres: ["packages/db"],
  "drizzle-orm": ["packages/db", "packages/core"],
};

const NODE_MODULES_WITHOUT_IO = ["node:buffer", "node:crypto", "node:querystring", "node:util", "node:zlib"];
const SPECIFIER = /(?:^(?:import|export|\})[^"'`=;\n]*\bfrom|^import|\bimport\() ?"([^"]+)"/gm;

const manifest = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

function mayImport(from, to) {
  if (from === "packages/core" || to === "apps/cli") return false;
  if (from === "packages/alerts")
    return ["checks", "core", "db", "queue", "service"].includes(to.replace("packages/", ""));
  if (from === "packages/checks") return ["core", "db", "queue", "service"].includes(to.replace("packages/", ""));
  if (from === "packages/intake") return to.startsWith("packages/") && to !== "packages/providers";
  // The Postgres queue connects as every other pool does.
  if (from === "packages/queue" && to === "packages/db") return true;
  if (from.startsWith("packages/")) return to === "packages/core";
  if (to === "packages/providers" && ["apps/ingest", "apps/worker"].includes(from)) return false;
  if (from === "apps/server") return to !== "apps/local";
  return to.startsWith("packages/") || ["apps/local", "apps/cli"].includes(from);
}

function importProblem(folder, file, specifier) {
  if (specifier.startsWith(".")) {
    return !join(file, "..", specifier).startsWith(join(folder) + sep) && "it is outside this member";
  }
  const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
  // Node would find it in the root's node_modules here, and perhaps not in a user's.
  if (!name.startsWith("node:") && !manifest(folder).dependencies?.[name]) return "its package.json does not list that";
  const member = MEMBERS.find((other) => other.name === name);
  if (member) return !mayImport(folder, member.folder) && `${folder} must not depend on ${member.folder}`;
  if (name in ALLOWED_IMPORTERS)
    return !ALLOWED_IMPORTERS[name].includes(folder) && `that belongs in ${ALLOWED_IMPORTERS[name][0]}`;
  const isPure = ["packages/core", "packages/providers"].includes(folder);
  return isPure && name.startsWith("node:") && !NODE_MODULES_WITHOUT_IO.includes(name) && `${folder} does no I/O`;
}

function* importProblems(folder) {
  for (const name of readdirSync(join(folder, "src"), { recursive: true })) {
    if (!/(?<!\.test)\.tsx?$/.test(name)) continue;
    const file = join(folder, "src", name);
    // Templates hold the text of files that are written for users.
    const code = readFileSync(file, "utf8").replace(/^const [A-Z_]+ = `[\s\S]*?^`;$/gm, "");
    for (const [, specifier] of code.matchAll(SPECIFIER)) {
      const problem = importProblem(folder, file, specifier);
      if (problem) yield `${file} imports ${specifier}, but ${problem}.`;
    }
  }
}

function* dependencyProblems() {
  const { catalog } = parse(readFileSync("pnpm-workspace.yaml", "utf8"));
  const root = manifest(".");
  const published = { ...root.dependencies, ...root.peerDependencies, ...root.optionalDependencies };
  for (const [name, range] of [published, root.devDependencies].flatMap(Object.entries)) {
    if (/^(catalog|workspace|link):/.test(range)) yield `package.json: npm cannot install ${name} as ${range}.`;
    else if (name in catalog && catalog[name] !== range) {
      yield `package.json has ${name} ${range}, but the catalog has ${catalog[name]}.`;
    }
  }
  const needed = MEMBERS.flatMap(({ folder }) => Object.keys(manifest(folder).dependencies ?? {}));
  for (const name of Object.keys(root.dependencies)) {
    if (!needed.includes(name) && name !== "@types/node") yield `package.json has ${name}, which no member needs.`;
  }
  for (const { folder } of MEMBERS) {
    for (const [name, range] of Object.entries(manifest(folder).dependencies ?? {})) {
      if (name.startsWith("@hookwell/")) continue;
      if (range !== "catalog:") yield `${folder}/package.json must take ${name} from the catalog.`;
      if (!(name in published)) yield `${folder} needs ${name}, which the root package.json does not give to users.`;
    }
  }
}

function* exportProblems() {
  for (const { subpath, name } of ENTRY_POINTS) {
    const built = JSON.stringify({
      types: { require: `./dist/commonjs/types/src/${name}.d.ts`, default: `./dist/types/src/${name}.d.ts` },
      "module-sync": `./dist/lib/${name}.js`,
      require: `./dist/commonjs/${name}.js`,
      default: `./dist/lib/${name}.js`,
    });
    if (JSON.stringify(EXPORTS[subpath]) !== built) yield `package.json must export "${subpath}" as ${built}.`;
  }
}

const problems = [
  ...MEMBERS.flatMap(({ folder }) => [...importProblems(folder)]),
  ...dependencyProblems(),
  ...exportProblems(),
];
console.log(problems.join("\n") || "Imports and dependencies are in order.");
process.exitCode = problems.length === 0 ? 0 : 1;
