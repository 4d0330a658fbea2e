import { defineConfig, env, sql } from "hookwell";
import { stripe } from "hookwell/providers";
import { z } from "zod";

const billing = stripe("billing", { secrets: env("STRIPE_WEBHOOK_SECRET"), api: { key: env("STRIPE_API_KEY") } });

const subscription = z.object({
  id: z.string(),
  customer: z.string(),
  status: z.string(),
  cancel_at_period_end: z.boolean().default(false),
});

export const mirror = billing.onLatest("subscription", {
  name: "mirror-subscription",
  schema: z.object({ data: z.object({ object: subscription }) }),
  async run({ event, entity, tx, fetchCurrent }) {
    // Where two statuses tie and the lifecycle cannot put them in order, only Stripe knows.
    const latest = entity.conflict ? subscription.parse((await fetchCurrent()).raw) : event.payload.data.object;
    await tx.execute(sql`
      insert into subscriptions (id, customer, status, cancel_at_period_end)
      values (${latest.id}, ${latest.customer}, ${latest.status}, ${latest.cancel_at_period_end})
      on conflict (id) do update set status = excluded.status, cancel_at_period_end = excluded.cancel_at_period_end`);
  },
});

export default defineConfig({ sources: [billing], handlers: [mirror] });
