import { PrismaPg } from "@prisma/adapter-pg";
import { sql as drizzleSql, type ExtractTablesWithRelations } from "drizzle-orm";
import { drizzle as drizzlePg, type NodePgTransaction } from "drizzle-orm/node-postgres";
import { pgTable, text } from "drizzle-orm/pg-core";
import { drizzle as drizzlePostgres, type PostgresJsTransaction } from "drizzle-orm/postgres-js";
import {
  type DatabaseOptions,
  defineDatabase,
  fromDrizzle,
  fromKysely,
  fromPg,
  fromPostgres,
  fromPrisma,
} from "hookwell/database";
import createKnex, { type Knex } from "knex";
import { CamelCasePlugin, Kysely, sql as kyselySql, PostgresDialect, type Transaction } from "kysely";
import pg from "pg";
import postgres from "postgres";
import postgres3 from "postgres-3";
import { client, type Effect } from "./client.ts";
import { type Prisma, PrismaClient } from "./generated/postgresql/client.ts";

const schema = { effects: pgTable("effects", { handler: text(), key: text() }) };
type Schema = typeof schema;
type Relations = ExtractTablesWithRelations<Schema>;

async function insertWithDrizzle(
  tx: NodePgTransaction<Schema, Relations> | PostgresJsTransaction<Schema, Relations>,
  effect: Effect,
) {
  await tx.transaction(async (inner) => void (await inner.insert(schema.effects).values(effect)));
  const found = await tx.query.effects.findFirst({ where: (effects, { eq }) => eq(effects.key, effect.key) });
  if (found?.key !== effect.key) throw new Error("tx.query does not see the transaction's own write.");
}

const insertWithPg = (tx: pg.PoolClient, { handler, key }: Effect) =>
  tx.query("insert into effects (handler, key) values ($1, $2)", [handler, key]);

export const clients = {
  pg(url: string, options: DatabaseOptions) {
    const db = new pg.Pool({ connectionString: url });
    return client({
      database: fromPg(db, options),
      insert: insertWithPg,
      raw: (tx, text) => tx.query(text),
      outside: (text) => db.query(text),
    });
  },
  postgres(url: string, options: DatabaseOptions) {
    const db = postgres(url, { transform: postgres.camel, onnotice() {} });
    return client({
      database: fromPostgres(db, options),
      insert: (tx: postgres.TransactionSql, effect) => tx`insert into effects ${tx(effect)}`,
      raw: (tx, text) => tx.unsafe(text),
      outside: (text) => db.unsafe(text),
    });
  },
  "postgres-3"(url: string, options: DatabaseOptions) {
    const db = postgres3(url, { onnotice() {} });
    return client({
      database: fromPostgres(db, options),
      insert: (tx: postgres3.TransactionSql, effect) => tx`insert into effects ${tx(effect)}`,
      raw: (tx, text) => tx.unsafe(text),
      outside: (text) => db.unsafe(text),
    });
  },
  "drizzle-pg"(url: string, options: DatabaseOptions) {
    const db = drizzlePg(new pg.Pool({ connectionString: url }), { schema });
    return client({
      database: fromDrizzle(db, options),
      insert: insertWithDrizzle,
      raw: (tx, text) => tx.execute(drizzleSql.raw(text)),
      outside: (text) => db.execute(text),
    });
  },
  "drizzle-postgres"(url: string, options: DatabaseOptions) {
    const db = drizzlePostgres(postgres(url, { onnotice() {} }), { schema });
    return client({
      database: fromDrizzle(db, options),
      insert: insertWithDrizzle,
      raw: (tx, text) => tx.execute(drizzleSql.raw(text)),
      outside: (text) => db.execute(text),
    });
  },
  kysely(url: string, options: DatabaseOptions) {
    type Tables = { effects: Effect };
    const dialect = new PostgresDialect({ pool: new pg.Pool({ connectionString: url }) });
    const db = new Kysely<Tables>({ dialect, plugins: [new CamelCasePlugin()] });
    return client({
      database: fromKysely(db, options),
      insert: (tx: Transaction<Tables>, effect) => tx.insertInto("effects").values(effect).execute(),
      raw: (tx, text) => kyselySql.raw(text).execute(tx),
      outside: (text) => kyselySql.raw(text).execute(db),
    });
  },
  prisma(url: string, options: DatabaseOptions) {
    // Prisma's own limit is far too short here, so the tests pass only if the handler's timeout replaces it.
    const transactionOptions = { timeout: 1, maxWait: 1 };
    const db = new PrismaClient({ adapter: new PrismaPg({ connectionString: url }), transactionOptions });
    return client({
      database: fromPrisma(db, options),
      insert: (tx: Prisma.TransactionClient, data) => tx.effect.create({ data }),
      raw: (tx, text) => tx.$executeRawUnsafe(text),
      outside: (text) => db.$executeRawUnsafe(text),
    });
  },
  knex(url: string, options: DatabaseOptions) {
    const db = createKnex({ client: "pg", connection: url, log: { warn() {} } });
    return client({
      database: defineDatabase<Knex.Transaction>({
        ...options,
        transaction: (work) => db.transaction(work),
        query: (tx, text) => tx.raw(text),
      }),
      insert: (tx, effect) => tx("effects").insert(effect),
      raw: (tx, text) => tx.raw(text),
      outside: (text) => db.raw(text),
    });
  },
  "by-hand-postgres-3"(url: string, options: DatabaseOptions) {
    const db = postgres3(url, { onnotice() {} });
    return client({
      database: defineDatabase<postgres3.TransactionSql>({
        ...options,
        transaction: (work) => db.begin(work),
        query: (tx, text) => tx.unsafe(text),
      }),
      insert: (tx, effect) => tx`insert into effects ${tx(effect)}`,
      raw: (tx, text) => tx.unsafe(text),
      outside: (text) => db.unsafe(text),
    });
  },
  "by-hand"(url: string, options: DatabaseOptions) {
    const db = new pg.Pool({ connectionString: url });
    async function transaction(work: (tx: pg.PoolClient) => Promise<void>) {
      const tx = await db.connect();
      try {
        await tx.query("begin");
        await work(tx);
        await tx.query("commit");
      } catch (error) {
        await tx.query("rollback");
        throw error;
      } finally {
        tx.release();
      }
    }
    return client({
      database: defineDatabase({ ...options, transaction, query: (tx, text) => tx.query(text) }),
      insert: insertWithPg,
      raw: (tx, text) => tx.query(text),
      outside: (text) => db.query(text),
    });
  },
};
