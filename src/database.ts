// These are imported by file, so that an app which bundles this entry point gets none of Hookwell's own drivers.
export type { AppDatabase } from "@hookwell/core";
export { type DatabaseDefinition, defineDatabase } from "../packages/tx/src/clients/define-database.ts";
export { type DrizzleDatabase, fromDrizzle } from "../packages/tx/src/clients/drizzle.ts";
export { fromKysely, type KyselyDatabase } from "../packages/tx/src/clients/kysely.ts";
export { fromMysql2, type Mysql2Pool } from "../packages/tx/src/clients/mysql2.ts";
export type { DatabaseOptions } from "../packages/tx/src/clients/options.ts";
export { fromPg, type PgPool } from "../packages/tx/src/clients/pg.ts";
export { fromPostgres, type PostgresSql } from "../packages/tx/src/clients/postgres.ts";
export { fromPrisma, type PrismaDatabase } from "../packages/tx/src/clients/prisma.ts";
