import { eq } from "drizzle-orm";
import { defineConfig, PermanentError, type Transaction } from "hookwell";
import { toden } from "hookwell/providers";
import { customers, verifications } from "./schema.ts";

type Database = Pick<Transaction, "select" | "insert">;

/** All that a sign-up takes. Returns the path that the customer enters in their Toden dashboard. */
export async function signUp(db: Database, customer: typeof customers.$inferInsert): Promise<string> {
  await db.insert(customers).values(customer);
  return `/webhooks/kyc/${customer.id}`;
}

export function createConfig(database: () => Database) {
  const findCustomer = async (id: string) => (await database().select().from(customers).where(eq(customers.id, id)))[0];

  const kyc = toden("kyc", {
    tenants: {
      async secrets(id) {
        const customer = await findCustomer(id);
        return customer && [customer.todenSecret, customer.todenOldSecret];
      },
      async api(id) {
        const key = (await findCustomer(id))?.todenApiKey;
        return key ? { key } : undefined;
      },
    },
  });

  const recordStatus = kyc.onLatest("verification", {
    name: "record-status",
    async run({ event, entity: { id, status }, tx }) {
      if (!event.tenant) throw new PermanentError("The event has no tenant.");
      await tx
        .insert(verifications)
        .values({ customerId: event.tenant, id, status })
        .onConflictDoUpdate({ target: [verifications.customerId, verifications.id], set: { status } });
    },
  });

  return defineConfig({ sources: [kyc], handlers: [recordStatus], drizzle: { casing: "snake_case" } });
}
