import { eq } from "drizzle-orm";
import { defineTask, type Transaction } from "hookwell";
import { type Mail, postMail } from "./mail.ts";
import { customers } from "./schema.ts";
import { kyc } from "./sources.ts";

async function customerOf(tx: Transaction, verificationId: string): Promise<string> {
  const [customer] = await tx.select().from(customers).where(eq(customers.verificationId, verificationId));
  // The webhook can outrun the request that started the verification. The run is tried again.
  if (!customer) throw new Error(`No customer has verification ${verificationId} yet.`);
  return customer.id;
}

export const sendMail = defineTask<Mail>({
  name: "send-mail",
  run: ({ data, idempotencyKey, signal }) => postMail(data, idempotencyKey, signal),
});

export const updateCustomer = kyc.onLatest("verification", {
  name: "update-customer",
  async run({ entity: { id, status, previousStatus }, tx, enqueue }) {
    const customerId = await customerOf(tx, id);
    await tx.update(customers).set({ kycStatus: status }).where(eq(customers.id, customerId));
    if (status === previousStatus || (status !== "approved" && status !== "declined")) return;
    await enqueue(sendMail, { customerId, template: status });
  },
});

export const remindCustomer = kyc.onStuck("verification", {
  name: "remind-customer",
  statuses: ["in_review"],
  afterMs: 24 * 60 * 60 * 1000,
  async run({ entity, tx, enqueue }) {
    await enqueue(sendMail, { customerId: await customerOf(tx, entity.id), template: "still-in-review" });
  },
});

export const allowPayouts = kyc.onLatest("verification", {
  name: "allow-payouts",
  async run({ entity, tx, fetchCurrent }) {
    const isApproved = entity.status === "approved";
    // Before tx is first used, so that no connection is held during the call.
    const { status } = isApproved ? await fetchCurrent() : entity;
    // Either the API lags, and a retry will agree, or a newer event is on its way and will supersede this run.
    if (status !== entity.status) throw new Error(`Toden now says ${status}.`);
    const id = await customerOf(tx, entity.id);
    await tx.update(customers).set({ payoutsAllowed: isApproved }).where(eq(customers.id, id));
  },
});

export default [updateCustomer, remindCustomer, allowPayouts, sendMail];
