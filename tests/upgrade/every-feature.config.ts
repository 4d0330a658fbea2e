import { defineConfig, defineProvider, hmac, type RunContext, sql } from "hookwell";
import { stripe, toden } from "hookwell/providers";
import { gate } from "../harness/in-config.ts";

const api = { key: "api-key", baseUrl: process.env.VENDOR_URL };

export const kyc = toden("kyc", {
  tenants: { secrets: (tenant) => `secret-of-${tenant}`, api: () => api },
  refresh: { kind: "verification", statuses: ["processing"], afterMs: 200 },
});
export const connect = stripe("connect", { secrets: "s", tenants: { from: ({ payload }) => payload.account } });
export const billing = stripe("billing", { secrets: "s", api, catchUp: { everyMs: 500, types: ["invoice.paid"] } });
export const feed = defineProvider({
  name: "feed",
  signature: hmac({ algorithm: "sha256", encoding: "hex", header: "x-signature" }),
  split: ({ payload }) => payload,
  key: ({ payload }) => payload.id,
})("feed", { secrets: "s" });

type Run = Pick<RunContext, "event" | "entity" | "idempotencyKey">;

const insert = (handler: string, { event, entity }: Run, note?: string) => sql`
  insert into effects (handler, key, entity, status, note)
  values (${handler}, ${event.key}, ${[event.tenant, entity?.scope, entity?.id].filter(Boolean).join("/")},
    ${entity?.status ?? null}, ${note ?? null})`;

const recording = (name: string) => ({
  name,
  run: (run: RunContext) => run.tx.execute(insert(name, run, run.previousStatus)),
});

export default defineConfig({
  sources: [kyc, connect, billing, feed],
  handlers: [
    kyc.onLatest("verification", recording("checks")),
    connect.onLatest("plan", recording("plans")),
    billing.onEvery("*", recording("invoices")),
    feed.onEvery("*", {
      name: "items",
      async runBatch({ runs, tx }) {
        for (const run of runs) await tx.execute(insert("items", run, String(run.event.headers["x-long"]?.length)));
      },
    }),
    kyc.onEvery("document.*", {
      name: "slow",
      async run(run) {
        await run.tx.execute(insert("slow", run, run.idempotencyKey));
        await gate("slow");
      },
    }),
  ],
  encryption: { keys: [Buffer.alloc(32, 7).toString("base64")] },
  leaseMs: 3000,
});
