// Checks the two rules for SQL that the compiler cannot see. A statement takes its tables and columns from the Drizzle
// schema, so that the type check finds every use of one. And only the store writes events, entities and runs.
import { readdirSync, readFileSync } from "node:fs";
import { transformSync } from "esbuild";
import { ROOT, sourceFiles } from "./workspace.mjs";

process.chdir(ROOT);

const STORE = "packages/db/src/store/";
const STORE_TABLES = [
  "events",
  "batchHeaders",
  "inbox",
  "dispatches",
  "entities",
  "objects",
  "runs",
  "receipts",
  "committedStatuses",
  "tasks",
  "stays",
];

/** The schema itself, and the code that runs a handler's SQL or talks to a server that may have no tables of ours. */
const WITHOUT_SCHEMA = /^packages\/(db\/src\/(schema|connection|migrations\/apply)|tx|queue)\b/;

/** Words of SQL that are also the name of a column, in the phrases where they are not. */
const KEYWORDS = /\b(on conflict|no key update|key share|rank\(|position\(|format\()/g;

function readColumnNames() {
  const folder = "packages/db/migrations/meta";
  const snapshot = readdirSync(folder).findLast((name) => name.endsWith("_snapshot.json"));
  const { tables } = JSON.parse(readFileSync(`${folder}/${snapshot}`, "utf8"));
  return new Set(Object.values(tables).flatMap((table) => Object.keys(table.columns)));
}

/** The text of each statement and fragment, without its `${…}`. Lowering the templates turns that text into JSON. */
function* sqlTextsOf(file, code) {
  const options = { loader: file.endsWith("x") ? "tsx" : "ts", supported: { "template-literal": false } };
  const lowered = transformSync(code, options).code;
  const STRING = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g;
  const TEXTS = new RegExp(
    `__template\\(\\[((?:(?:${STRING.source})(?:, )?)*)|\\b(?:literal|unsafe)\\((${STRING.source})`,
    "g",
  );
  for (const [, template, literal] of lowered.matchAll(TEXTS)) {
    const strings = (template ?? literal).match(STRING).map((text) => text.slice(1, -1).replace(/\\n/g, "\n"));
    yield strings.join(" ");
  }
}

function* nameProblems(file, code, columns) {
  for (const text of sqlTextsOf(file, code)) {
    if (/\bhookwell(_private)?\./.test(text)) yield "names a table in its text. Use the table from the schema";
    // Postgres's own catalogs have columns with the same names as ours.
    if (/\bpg_(?!advisory|try_advisory)/.test(text)) continue;
    const words =
      text
        .toLowerCase()
        .replace(/--.*|'[^']*'/g, "")
        .replace(KEYWORDS, "")
        .match(/\w+/g) ?? [];
    const named = [...new Set(words.filter((word) => columns.has(word)))];
    if (named.length > 0) yield `has ${named.join(", ")} in a statement's text. Use the column from the schema`;
  }
}

const aliasesIn = (code) =>
  [...code.matchAll(/(\w+) = (?:db\.)?aliasOf\((?:db\.)?(\w+)/g)].flatMap(([, alias, table]) =>
    STORE_TABLES.includes(table) ? [alias] : [],
  );

/** What this file calls the store's tables. A variable that merely has a table's name, such as `runs`, is left out. */
function storeTablesIn(code, shared) {
  const lists = [...code.matchAll(/^import \{([^}]*)\} from "(?:@hookwell\/db|[./]+\/(?:schema|sql)\/.*)";$/gm)];
  const imported = lists.flatMap(([, list]) => list.split(",").map((item) => item.trim().split(" as ")));
  const named = imported.flatMap(([name, local = name]) => (shared.includes(name) ? [local] : []));
  return [...named, ...shared.map((name) => `db\\.${name}`), ...aliasesIn(code)];
}

function* writeProblems(code, sharedAliases) {
  const tables = storeTablesIn(code, [...STORE_TABLES, ...sharedAliases]).join("|");
  const inBuilder = String.raw`(?:\.(?:insert|update|delete)|\binsertSelect)\(\s*`;
  const byHand = String.raw`\b(?:update|delete\s+from|(?:insert|merge)\s+into|truncate)\s+\$\{`;
  for (const [, table] of code.matchAll(new RegExp(String.raw`(?:${inBuilder}|${byHand})(${tables})\s*[,)}]`, "gi"))) {
    yield `writes to ${table}. Call a function in ${STORE}, or add one there`;
  }
}

const columns = readColumnNames();
const sharedAliases = aliasesIn(readFileSync("packages/db/src/sql/aliases.ts", "utf8"));
const problems = sourceFiles().flatMap(({ file }) => {
  const code = readFileSync(file, "utf8");
  const found = [
    ...(WITHOUT_SCHEMA.test(file) ? [] : nameProblems(file, code, columns)),
    ...(file.startsWith(STORE) || file.startsWith("packages/db/src/sql/") ? [] : writeProblems(code, sharedAliases)),
  ];
  return [...new Set(found)].map((problem) => `${file} ${problem}.`);
});
console.log(problems.join("\n") || "All SQL is built from the schema, and only the store writes its tables.");
process.exitCode = problems.length === 0 ? 0 : 1;
