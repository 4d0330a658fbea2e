import { PrismaMariaDb } from "@prisma/adapter-mariadb";
import { sql as drizzleSql } from "drizzle-orm";
import { mysqlTable, text } from "drizzle-orm/mysql-core";
import { drizzle } from "drizzle-orm/mysql2";
import { defineDatabase, fromDrizzle, fromKysely, fromMysql2, fromPrisma } from "hookwell/database";
import createKnex, { type Knex } from "knex";
import { Kysely, sql as kyselySql, MysqlDialect, type MysqlPool, type Transaction } from "kysely";
import { createPool as createCallbackPool } from "mysql2";
import { createPool, type PoolConnection } from "mysql2/promise";
import { client, type Effect } from "./client.ts";
import { type Prisma, PrismaClient } from "./generated/mysql/client.ts";

const effects = mysqlTable("effects", { handler: text(), key: text() });
const receipts = true;

const insertWithMysql2 = (tx: PoolConnection, { handler, key }: Effect) =>
  tx.execute("insert into effects (handler, `key`) values (?, ?)", [handler, key]);

export const clients = {
  mysql2(url: string) {
    const db = createPool(url);
    return client({
      database: fromMysql2(db),
      insert: insertWithMysql2,
      raw: (tx, text) => tx.query(text),
      outside: (text) => db.query(text),
    });
  },
  "drizzle-mysql2"(url: string) {
    const db = drizzle(url);
    return client({
      database: fromDrizzle(db, { receipts }),
      insert: (tx, effect) => tx.transaction(async (inner) => void (await inner.insert(effects).values(effect))),
      raw: (tx, text) => tx.execute(drizzleSql.raw(text)),
      outside: (text) => db.execute(text),
    });
  },
  kysely(url: string) {
    type Tables = { effects: Effect };
    const db = new Kysely<Tables>({
      dialect: new MysqlDialect({ pool: createCallbackPool(url) as unknown as MysqlPool }),
    });
    return client({
      database: fromKysely(db, { receipts }),
      insert: (tx: Transaction<Tables>, effect) => tx.insertInto("effects").values(effect).execute(),
      raw: (tx, text) => kyselySql.raw(text).execute(tx),
      outside: (text) => kyselySql.raw(text).execute(db),
    });
  },
  prisma(url: string) {
    const { hostname: host, port, username: user, password, pathname } = new URL(url);
    const address = { host, port: Number(port), user, password, database: pathname.slice(1) };
    // MySQL 8 sends no password in plain text, and the test's server has no certificate.
    const db = new PrismaClient({ adapter: new PrismaMariaDb({ ...address, allowPublicKeyRetrieval: true }) });
    return client({
      database: fromPrisma(db, { receipts }),
      insert: (tx: Prisma.TransactionClient, data) => tx.effect.create({ data }),
      raw: (tx, text) => tx.$executeRawUnsafe(text),
      outside: (text) => db.$executeRawUnsafe(text),
    });
  },
  knex(url: string) {
    const db = createKnex({ client: "mysql2", connection: url, log: { warn() {} } });
    return client({
      database: defineDatabase<Knex.Transaction>({
        dialect: "mysql",
        receipts,
        transaction: (work) => db.transaction(work),
        query: (tx, text) => tx.raw(text),
      }),
      insert: (tx, effect) => tx("effects").insert(effect),
      raw: (tx, text) => tx.raw(text),
      outside: (text) => db.raw(text),
    });
  },
  "by-hand"(url: string) {
    const db = createPool(url);
    async function transaction(work: (tx: PoolConnection) => Promise<void>) {
      const tx = await db.getConnection();
      try {
        await tx.beginTransaction();
        await work(tx);
        await tx.commit();
      } catch (error) {
        await tx.rollback();
        throw error;
      } finally {
        tx.release();
      }
    }
    return client({
      database: defineDatabase({ dialect: "mysql", receipts, transaction, query: (tx, text) => tx.query(text) }),
      insert: insertWithMysql2,
      raw: (tx, text) => tx.query(text),
      outside: (text) => db.query(text),
    });
  },
};
