// Two transactions see each other's writes only through real commits, which no rollback can undo. So a race runs only in
// a pipeline's private database, whose tables are put back afterwards.
import type { Transaction } from "@hookwell/core";

type Database = Pick<Transaction, "execute" | "transaction">;

const pipelineDatabases = new WeakSet<object>();

export const notePipelineDatabase = (db: object) => void pipelineDatabases.add(db);

export const isPipelineDatabase = (db: object | undefined): db is Database => pipelineDatabases.has(db ?? {});

/** The `hookwell` schema is not left out. Hookwell has only views there, and a role of that name creates its tables there. */
const APP_TABLES = `
  select format('%I.%I', nspname, relname) as name, string_agg(quote_ident(attname), ', ') as columns
  from pg_class
    join pg_namespace on pg_namespace.oid = relnamespace
    join pg_attribute on attrelid = pg_class.oid and attnum > 0 and not attisdropped and attgenerated = ''
  where relkind = 'r' and nspname !~ '^(pg_.*|information_schema|hookwell_private|bullmq)$'
  group by 1`;

/** All of a table's rows, as a literal of SQL. */
async function readRows(db: Database, table: string) {
  const [all] = await db.execute(
    `select quote_nullable(array_agg(row(saved.*))::text) as rows from only ${table} saved`,
  );
  return all?.rows;
}

/** Runs `work`, and then gives each of the app's tables the rows that it had before. */
export async function restoringTables<Result>(db: Database, work: () => Promise<Result>): Promise<Result> {
  const tables = await db.execute<{ name: string; columns: string }>(APP_TABLES);
  const saved = await Promise.all(tables.map(async (table) => ({ ...table, rows: await readRows(db, table.name) })));
  try {
    return await work();
  } finally {
    await db.transaction(async (tx) => {
      // Turns off triggers and foreign keys, so that the order of the tables does not matter.
      await tx.execute("set local session_replication_role = replica");
      for (const { name, columns, rows } of saved) {
        if ((await readRows(tx, name)) === rows) continue;
        await tx.execute(`delete from only ${name}`);
        await tx.execute(`
          insert into ${name} (${columns}) overriding system value select ${columns} from unnest(${rows}::${name}[])`);
      }
    });
  }
}
