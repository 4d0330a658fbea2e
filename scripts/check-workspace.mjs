// Checks that imports between workspace members go in the allowed directions, and that the published dependencies match
// the catalog. The root's `dependencies` repeat those of the members for the bundle. Knip checks the members' lists,
// and this script checks the root's.
import { readFileSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { parse } from "yaml";
import { ENTRY_POINTS, EXPORTS, MEMBERS, ROOT, sourceFiles } from "./workspace.mjs";

process.chdir(ROOT);

const FOUNDATION = ["core", "db", "queue", "service"];
const FOR_FEATURES = [...FOUNDATION, "operations"];
const FEATURES = MEMBERS.flatMap(({ folder }) => /^packages\/features\/(.*)/.exec(folder)?.[1] ?? []);
const PACKAGES = [...FOR_FEATURES, ...FEATURES, "checks", "intake", "tx"];

/** The members that each member may import. */
const MAY_IMPORT = {
  core: [],
  providers: ["core"],
  service: ["core"],
  db: ["core"],
  tx: ["core", "db"],
  queue: ["core", "db"],
  intake: FOUNDATION,
  operations: FOUNDATION,
  ...Object.fromEntries(FEATURES.map((name) => [name, FOR_FEATURES])),
  "catch-up": [...FOR_FEATURES, "intake"],
  erasure: [...FOR_FEATURES, "intake", "reindex"],
  sync: [...FOR_FEATURES, "intake", "refresh"],
  backfill: [...FOR_FEATURES, "intake", "refresh"],
  transfer: [...FOR_FEATURES, "intake"],
  checks: [...FOUNDATION, "catch-up", "encryption", "refresh"],
  alerts: [...FOUNDATION, "checks"],
  ingest: [...FOUNDATION, "intake"],
  worker: PACKAGES,
  admin: PACKAGES,
  server: [...PACKAGES, "ingest", "worker", "admin"],
  local: [...PACKAGES, "ingest", "worker", "admin", "server"],
  cli: [...PACKAGES, "ingest", "worker", "admin", "server", "local"],
};

/** Libraries that only the listed members may import. Core uses Drizzle's types for `tx`. */
const ALLOWED_IMPORTERS = {
  bullmq: ["queue"],
  ioredis: ["queue"],
  pg: ["queue"],
  postgres: ["db", "tx"],
  "drizzle-orm": ["db", "core", "tx", "operations", "checks", "admin", ...FEATURES],
};

const NODE_MODULES_WITHOUT_IO = ["node:buffer", "node:crypto", "node:querystring", "node:util", "node:zlib"];
const SPECIFIER = /(?:^(?:import|export|\})[^"'`=;\n]*\bfrom|^import|\bimport\() ?"([^"]+)"/gm;

const manifest = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

function relativeProblem(folder, file, specifier) {
  const target = join(file, "..", specifier);
  if (!target.startsWith(join(folder) + sep)) return "it is outside this member";
  const isConnection = (path) => path.startsWith(join("packages/db/src/connect"));
  return isConnection(target) && target.includes(`connection${sep}`) && !isConnection(file) && "only connect.ts may";
}

function importProblem(folder, file, specifier) {
  if (specifier.startsWith(".")) return relativeProblem(folder, file, specifier);
  const own = basename(folder);
  const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
  if (name.startsWith("@hookwell/") && !MAY_IMPORT[own]?.includes(basename(name)))
    return `${own} must not depend on that`;
  if (name in ALLOWED_IMPORTERS && !ALLOWED_IMPORTERS[name].includes(own))
    return `that belongs in ${ALLOWED_IMPORTERS[name][0]}`;
  // Node would find it in the root's node_modules here, and perhaps not in a user's.
  if (!name.startsWith("node:")) return !manifest(folder).dependencies?.[name] && "its package.json does not list that";
  return ["core", "providers"].includes(own) && !NODE_MODULES_WITHOUT_IO.includes(name) && `${own} does no I/O`;
}

function* importProblems({ folder, file }) {
  // Templates hold the text of files that are written for users.
  const code = readFileSync(file, "utf8").replace(/^const [A-Z_]+ = `[\s\S]*?^`;$/gm, "");
  for (const [, specifier] of code.matchAll(SPECIFIER)) {
    const problem = importProblem(folder, join(file), specifier);
    if (problem) yield `${file} imports ${specifier}, but ${problem}.`;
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
  ...sourceFiles().flatMap((source) => [...importProblems(source)]),
  ...dependencyProblems(),
  ...exportProblems(),
];
console.log(problems.join("\n") || "Imports and dependencies are in order.");
process.exitCode = problems.length === 0 ? 0 : 1;
