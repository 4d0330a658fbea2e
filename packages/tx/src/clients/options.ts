import { type Dialect, SetupError } from "@hookwell/core";

export interface DatabaseOptions {
  /**
   * Lets the client reach any Postgres, MySQL 8 or MariaDB database. Hookwell then keeps the table `hookwell_receipts`
   * there. Without it, the client must reach Hookwell's own database. With Prisma, `prisma db pull` adds that table to
   * your schema.
   */
  receipts?: boolean;
}

/** Throws unless the argument of an adapter has the method that the adapter needs. */
export function requireMethod(client: unknown, method: string, expected: string): void {
  if (typeof Object(client)[method] !== "function") throw new SetupError(`${expected}.`);
}

/** Checks an adapter's options. MySQL is never Hookwell's own database, so it always has receipts. */
export function readOptions(adapter: string, dialect: Dialect, options: DatabaseOptions = {}) {
  const { receipts = dialect === "mysql", ...others } = options;
  if (typeof options !== "object" || typeof receipts !== "boolean" || Object.keys(others).length > 0) {
    throw new SetupError(`${adapter} has one option, which is written { receipts: true }.`);
  }
  if (!receipts && dialect === "mysql")
    throw new SetupError(`${adapter} needs receipts for MySQL. Remove receipts: false.`);
  return { dialect, receipts };
}
