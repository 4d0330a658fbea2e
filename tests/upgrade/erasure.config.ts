import { defineConfig, defineProvider, hmac, type RunContext } from "hookwell";
import { resend } from "hookwell/providers";

export const mail = resend("mail", { secrets: `whsec_${Buffer.from("the 24 bytes of this key").toString("base64")}` });

const shop = defineProvider({
  name: "shop",
  signature: hmac({ algorithm: "sha256", encoding: "hex", header: "x-signature" }),
  split: ({ payload }) => payload.batch,
  key: ({ payload }) => payload.id,
  entity: ({ payload }) => payload.order && { kind: "order", id: payload.order, status: "paid", changedAt: payload.at },
  subject: ({ payload }) => payload.who,
});
export const orders = shop("orders", { secrets: String(process.env.SHOP_SECRET ?? "old") });

function fail(runs: readonly Pick<RunContext, "event">[]): never {
  throw new Error(`Could not insert ${runs.map(({ event }) => event.body).join()}`);
}

// Format 1 has no batches.
const settings = { name: "insert", retry: { attempts: 1 } };
const insert = process.env.BATCHES
  ? orders.onEvery("*", { ...settings, runBatch: ({ runs }) => fail(runs) })
  : orders.onEvery("*", { ...settings, run: (run) => fail([run]) });

export default defineConfig({ sources: [mail, orders], handlers: [insert] });
