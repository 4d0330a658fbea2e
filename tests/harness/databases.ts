import { randomUUID } from "node:crypto";
import { migrateAll } from "@hookwell/local";
import postgres from "postgres";

/** Runs statements on a connection that is not Hookwell's, and returns the last one's rows. */
export async function runOn(url, ...statements) {
  const sql = postgres(url, { max: 1, onnotice() {} });
  try {
    let rows;
    for (const statement of statements) rows = await sql.unsafe(statement);
    return rows;
  } finally {
    await sql.end();
  }
}

/** A new database that is a copy of `template`, or else empty. */
async function copyDatabase(serverUrl, template = "template1") {
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  await runOn(serverUrl, `create database ${name} template ${template}`);
  return {
    name,
    url: serverUrl.replace(/\/postgres$/, `/${name}`),
    drop: () => runOn(serverUrl, `drop database ${name} with (force)`),
  };
}

/** The first test that needs a template makes it. It gets its name only when it is complete. */
async function findTemplate(serverUrl, backend) {
  const name = `migrated_for_${backend}`;
  const exists = async () => (await runOn(serverUrl, `select from pg_database where datname = '${name}'`)).length > 0;
  if (await exists()) return name;
  const draft = await copyDatabase(serverUrl);
  await migrateAll(draft.url, backend);
  try {
    await runOn(serverUrl, `alter database ${draft.name} rename to ${name}`);
  } catch (error) {
    // Another test file may have been quicker.
    if (!(await exists())) throw error;
  }
  return name;
}

/** A new database on the server. A migrated one is cloned from a template, which is quicker than migrating. */
export async function createDatabase(serverUrl, { backend, migrated }) {
  return copyDatabase(serverUrl, migrated ? await findTemplate(serverUrl, backend) : undefined);
}
