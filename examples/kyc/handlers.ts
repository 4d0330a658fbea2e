import { and, eq, gt } from "drizzle-orm";
import { defineTask, type Transaction } from "hookwell";
import { type Mail, postMail } from "./mail.ts";
import { checks } from "./schema.ts";
import { kyc } from "./sources.ts";

async function findCheck(tx: Transaction, id: string) {
  const [check] = await tx.select().from(checks).where(eq(checks.id, id));
  // The webhook can outrun the request that started the verification. The run is tried again.
  if (!check) throw new Error(`The check ${id} has not been saved yet.`);
  return check;
}

export const sendMail = defineTask<Mail>({
  name: "send-mail",
  run: ({ data, idempotencyKey, signal }) => postMail(data, idempotencyKey, signal),
});

export const updateCustomer = kyc.onLatest("verification", {
  name: "update-customer",
  async run({ entity: { id, status, previousStatus }, tx, enqueue }) {
    const { customerId } = await findCheck(tx, id);
    await tx.update(checks).set({ status }).where(eq(checks.id, id));
    if (!customerId || status === previousStatus || (status !== "approved" && status !== "declined")) return;
    await enqueue(sendMail, { customerId, template: status });
  },
});

export const remindCustomer = kyc.onStuck("verification", {
  name: "remind-customer",
  statuses: ["in_review"],
  afterMs: 24 * 60 * 60 * 1000,
  async run({ entity, tx, enqueue }) {
    const { customerId, startedAt } = await findCheck(tx, entity.id);
    if (!customerId) return;
    const newer = await tx.$count(checks, and(eq(checks.customerId, customerId), gt(checks.startedAt, startedAt)));
    if (newer === 0) await enqueue(sendMail, { customerId, template: "still-in-review" });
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
    const { id } = await findCheck(tx, entity.id);
    await tx.update(checks).set({ confirmed: isApproved }).where(eq(checks.id, id));
  },
});

export default [updateCustomer, remindCustomer, allowPayouts, sendMail];
