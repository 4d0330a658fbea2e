import { eq } from "drizzle-orm";
import type { Transaction } from "hookwell";
import { customers, notices, payouts } from "./schema.ts";
import { kyc } from "./sources.ts";

async function customerOf(tx: Transaction, verificationId: string): Promise<string> {
  const [customer] = await tx.select().from(customers).where(eq(customers.verificationId, verificationId));
  // The webhook can outrun the request that started the verification. The run is tried again.
  if (!customer) throw new Error(`No customer has verification ${verificationId} yet.`);
  return customer.id;
}

export const updateCustomer = kyc.onLatest("verification", {
  name: "update-customer",
  async run({ entity, tx }) {
    const id = await customerOf(tx, entity.id);
    await tx.update(customers).set({ kycStatus: entity.status }).where(eq(customers.id, id));
  },
});

export const announceDecision = kyc.onLatest("verification", {
  name: "announce-decision",
  async run({ entity: { id, status, previousStatus }, tx }) {
    if (status === previousStatus || (status !== "approved" && status !== "declined")) return;
    await tx.insert(notices).values({ customerId: await customerOf(tx, id), decision: status });
  },
});

export const releasePayouts = kyc.onLatest("verification", {
  name: "release-payouts",
  async run({ entity, tx, fetchCurrent }) {
    if (entity.status !== "approved") return;
    // Before tx is first used, so that no connection is held during the call.
    const { status } = await fetchCurrent();
    // Either the API lags, and a retry will agree, or a newer event is on its way and will supersede this run.
    if (status !== "approved") throw new Error(`Toden now says ${status}.`);
    const id = await customerOf(tx, entity.id);
    await tx.update(payouts).set({ released: true }).where(eq(payouts.customerId, id));
  },
});

export default [updateCustomer, announceDecision, releasePayouts];
