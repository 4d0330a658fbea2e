import { defineConfig, env, sql } from "hookwell";
import { stripe } from "hookwell/providers";

export const billing = stripe("billing", {
  secrets: env("STRIPE_WEBHOOK_SECRET"),
  // Set STRIPE_API_URL only to use a mock of the API.
  api: { key: env("STRIPE_API_KEY"), baseUrl: process.env.STRIPE_API_URL },
  objects: ["customer", "subscription"],
});

export const mirror = billing.onLatest("subscription", {
  name: "mirror-subscription",
  async run({ entity, tx }) {
    const { id, customer, status } = entity.object;
    await tx.execute(sql`
      insert into subscriptions (id, customer, status) values (${id}, ${customer}, ${status})
      on conflict (id) do update set status = excluded.status`);
  },
});

export default defineConfig({ sources: [billing], handlers: [mirror] });
