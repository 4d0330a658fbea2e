// Copies the migrations' SQL into one JSON file that the code imports. An app's bundler, such as Next.js, would leave
// .sql files behind.
import { readFileSync, writeFileSync } from "node:fs";
import { ROOT } from "./workspace.mjs";

const folder = `${ROOT}packages/db/migrations`;
const { entries } = JSON.parse(readFileSync(`${folder}/meta/_journal.json`, "utf8"));

/** Reads a line such as `--> requires worker format 3`, which may end in `, and can wait`. */
function requirementOf(text) {
  const [, role, format, canWait] = /^--> requires (worker|ingest) format (\d+)(, and can wait)?$/m.exec(text) ?? [];
  return role && { requires: { role, format: Number(format) }, canWait: canWait !== undefined };
}

// A `--> new-step` line divides a file into steps, each with a transaction of its own.
const steps = entries.flatMap(({ when, tag }) =>
  readFileSync(`${folder}/${tag}.sql`, "utf8")
    .split("--> new-step")
    .map((text, index) => ({
      id: when + index,
      name: tag,
      ...requirementOf(text),
      statements: text.split("--> statement-breakpoint").flatMap((statement) => statement.trim() || []),
    })),
);
writeFileSync(`${folder}/steps.json`, `${JSON.stringify(steps, null, 2)}\n`);
