import type { AppDatabase, DatabaseAdapter } from "@hookwell/core";
import { type DatabaseOptions, readOptions, requireMethod } from "./options.ts";

/** What Hookwell needs of `PrismaClient`. */
export interface PrismaDatabase<Tx> {
  $transaction(work: (tx: Tx) => Promise<unknown>, options: { maxWait: number; timeout: number }): Promise<unknown>;
}

interface ExecutesRaw {
  $executeRawUnsafe(text: string): PromiseLike<unknown>;
}

/**
 * Gives a handler Prisma's interactive transaction as its `tx`. The transaction may last for the handler's `timeoutMs`,
 * in place of Prisma's 5 seconds. It is tested with `@prisma/adapter-pg` and `@prisma/adapter-mariadb`.
 *
 * @example
 * source.onEvery("invoice.paid", {
 *   name: "record-payment",
 *   database: fromPrisma(prisma),
 *   run: ({ event, tx }) => tx.payment.create({ data: { eventKey: event.key } }),
 * });
 */
export function fromPrisma<Tx>(prisma: PrismaDatabase<Tx>, options?: DatabaseOptions): AppDatabase<Tx> {
  requireMethod(prisma, "$transaction", "fromPrisma needs a PrismaClient");
  const adapter: DatabaseAdapter<Tx> = {
    ...readOptions("fromPrisma", Object(prisma)._activeProvider === "mysql" ? "mysql" : "postgres", options),
    client: prisma,
    isGuarded: false,
    transact: async (work, { timeoutMs }) =>
      prisma.$transaction((tx) => work(tx, (text) => (tx as ExecutesRaw).$executeRawUnsafe(text)), {
        maxWait: timeoutMs,
        timeout: timeoutMs,
      }),
  };
  return adapter;
}
