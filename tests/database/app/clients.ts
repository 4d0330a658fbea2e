// An app's database code in each library. The service functions take the library's own transaction type, so
// type-checking this file proves that `tx` has that type.
import { PrismaPg } from "@prisma/adapter-pg";
import { sql as drizzleSql, type ExtractTablesWithRelations } from "drizzle-orm";
import { drizzle as drizzlePg, type NodePgTransaction } from "drizzle-orm/node-postgres";
import { pgTable, text } from "drizzle-orm/pg-core";
import { drizzle as drizzlePostgres, type PostgresJsTransaction } from "drizzle-orm/postgres-js";
import {
  type AppDatabase,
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
import { type Prisma, PrismaClient } from "./generated/client.ts";

type Effect = { handler: string; key: string };

interface Client<Tx> {
  database: AppDatabase<Tx>;
  insert: (tx: NoInfer<Tx>, effect: Effect) => PromiseLike<unknown>;
  raw: (tx: NoInfer<Tx>, text: string) => PromiseLike<unknown>;
  close: () => Promise<unknown>;
}

type IsAny<Type> = 0 extends 1 & Type ? true : false;
const client = <Tx>(parts: Client<Tx>, ..._txIsAny: IsAny<Tx> extends true ? [never] : []) => parts;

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

const MAX = 4;
const pool = (url: string) => new pg.Pool({ connectionString: url, max: MAX });

export const clients = {
  pg(url: string) {
    const db = pool(url);
    return client({
      database: fromPg(db),
      insert: (tx: pg.PoolClient, { handler, key }) =>
        tx.query("insert into effects (handler, key) values ($1, $2)", [handler, key]),
      raw: (tx, text) => tx.query(text),
      close: () => db.end(),
    });
  },
  postgres(url: string) {
    const db = postgres(url, { max: MAX, transform: postgres.camel, onnotice() {} });
    return client({
      database: fromPostgres(db),
      insert: (tx: postgres.TransactionSql, effect) => tx`insert into effects ${tx(effect)}`,
      raw: (tx, text) => tx.unsafe(text),
      close: () => db.end(),
    });
  },
  "drizzle-pg"(url: string) {
    const db = drizzlePg(pool(url), { schema });
    return client({
      database: fromDrizzle(db),
      insert: insertWithDrizzle,
      raw: (tx, text) => tx.execute(drizzleSql.raw(text)),
      close: () => db.$client.end(),
    });
  },
  "drizzle-postgres"(url: string) {
    const db = drizzlePostgres(postgres(url, { max: MAX, onnotice() {} }), { schema });
    return client({
      database: fromDrizzle(db),
      insert: insertWithDrizzle,
      raw: (tx, text) => tx.execute(drizzleSql.raw(text)),
      close: () => db.$client.end(),
    });
  },
  kysely(url: string) {
    type Tables = { effects: Effect };
    const db = new Kysely<Tables>({
      dialect: new PostgresDialect({ pool: pool(url) }),
      plugins: [new CamelCasePlugin()],
    });
    return client({
      database: fromKysely(db),
      insert: (tx: Transaction<Tables>, effect) => tx.insertInto("effects").values(effect).execute(),
      raw: (tx, text) => kyselySql.raw(text).execute(tx),
      close: () => db.destroy(),
    });
  },
  prisma(url: string) {
    // Prisma's own limit is far too short here, so the tests pass only if the handler's timeout replaces it.
    const transactionOptions = { timeout: 1, maxWait: 1 };
    const db = new PrismaClient({ adapter: new PrismaPg({ connectionString: url, max: MAX }), transactionOptions });
    return client({
      database: fromPrisma(db),
      insert: (tx: Prisma.TransactionClient, data) => tx.effect.create({ data }),
      raw: (tx, text) => tx.$executeRawUnsafe(text),
      close: () => db.$disconnect(),
    });
  },
  knex(url: string) {
    const db = createKnex({ client: "pg", connection: url, pool: { min: 0, max: MAX }, log: { warn() {} } });
    return client({
      database: defineDatabase<Knex.Transaction>({
        transaction: (work) => db.transaction(work),
        query: (tx, text) => tx.raw(text),
      }),
      insert: (tx, effect) => tx("effects").insert(effect),
      raw: (tx, text) => tx.raw(text),
      close: () => db.destroy(),
    });
  },
};
