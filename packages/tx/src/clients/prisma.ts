import type { AppDatabase, DatabaseAdapter } from "@hookwell/core";
import { requireMethod } from "./define-database.ts";

/** What Hookwell needs of `PrismaClient`. */
export interface PrismaDatabase<Tx> {
  $transaction(work: (tx: Tx) => Promise<unknown>, options: { maxWait: number; timeout: number }): Promise<unknown>;
}

interface ExecutesRaw {
  $executeRawUnsafe(text: string, ...values: string[]): PromiseLike<unknown>;
}

/**
 * Gives a handler Prisma's interactive transaction as its `tx`. The transaction may last for the handler's `timeoutMs`,
 * in place of Prisma's 5 seconds.
 *
 * @example
 * source.onEvery("invoice.paid", {
 *   name: "record-payment",
 *   database: fromPrisma(prisma),
 *   run: ({ event, tx }) => tx.payment.create({ data: { eventKey: event.key } }),
 * });
 */
export function fromPrisma<Tx>(prisma: PrismaDatabase<Tx>): AppDatabase<Tx> {
  requireMethod(prisma, "$transaction", "fromPrisma needs a PrismaClient");
  return {
    transact: async (work, { timeoutMs }) =>
      prisma.$transaction((tx) => work(tx, (text, values) => (tx as ExecutesRaw).$executeRawUnsafe(text, ...values)), {
        maxWait: timeoutMs,
        timeout: timeoutMs,
      }),
  } satisfies DatabaseAdapter<Tx>;
}
