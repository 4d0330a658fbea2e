import { defineConfig } from "hookwell";
import { stripe } from "hookwell/providers";
import { kyc } from "../harness/in-config.ts";

const billing = stripe("billing", {
  secrets: "secret",
  api: { key: "key", baseUrl: String(process.env.STRIPE_API_URL) },
  catchUp: { types: ["invoice.paid"] },
});

/** Uses every feature whose metrics the alert rules and the dashboard name. */
export default defineConfig({ sources: [kyc, billing], handlers: [kyc.onEvery("*", { name: "every", run() {} })] });
