import { defineConfig, env } from "hookwell";
import { mollie, stripe, toden } from "hookwell/providers";
import { effect } from "../harness/in-config.ts";

// No test sets the MISSING_ variables. The sources that do have a key point at a mock, which must get no request.
const api = { key: "test_key", baseUrl: process.env.VENDOR_URL };
const kyc = toden("kyc", {
  secrets: env("MISSING_SECRET"),
  api: { key: env("MISSING_KEY") },
  refresh: { kind: "verification", statuses: ["processing"], afterMs: 60_000 },
});
const billing = stripe("billing", { secrets: env("MISSING_SECRET"), api, catchUp: { types: ["invoice.paid"] } });
const pay = mollie("pay", { api });

export default defineConfig({
  sources: [kyc, billing, pay],
  handlers: [
    kyc.onEvery("verification.*", { name: "record", run: (context) => effect(context) }),
    pay.onEvery("*", { name: "notice", run: () => {} }),
  ],
});
