import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** The functions of in-config.ts, for a config that is given as text. */
export const GATES = `
import { appendFileSync, existsSync } from "node:fs";
const note = (fields) => appendFileSync("notes", JSON.stringify({ ...fields, pid: process.pid, at: Date.now() }) + "\\n");
async function gate(name) {
  while (!existsSync("gate-" + name) && !existsSync("gate-all")) await new Promise((resolve) => setTimeout(resolve, 10));
}
const effect = ({ tx, event, entity }, handler = null) => tx.execute(sql\`
  insert into effects (handler, key, entity, status) values (\${handler}, \${event.key}, \${entity?.id ?? null}, \${entity?.status ?? null})\`);
`;

export const openGate = (stack, name) => writeFileSync(join(stack.directory, `gate-${name}`), "");

export function notes(stack, filter = {}) {
  const file = join(stack.directory, "notes");
  const all = existsSync(file) ? readFileSync(file, "utf8").split("\n").slice(0, -1) : [];
  return all.map((line) => JSON.parse(line)).filter((note) => Object.entries(filter).every(([k, v]) => note[k] === v));
}

export const effectKeys = async (stack) =>
  (await stack.sql`select key from effects order by key`).map((row) => row.key);

export const runsOf = (stack, handler) => stack.sql`
  select e.key, r.state, r.attempts, r.error from hookwell.runs r join hookwell.events e on e.id = r.event_id
  where handler = ${handler} order by e.key, r.id`;
