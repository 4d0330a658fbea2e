import { defineConfig, PermanentError, RetryLaterError } from "hookwell";
import { toden } from "hookwell/providers";

const kyc = toden("kyc", { secrets: "kyc-secret" });

export default defineConfig({
  sources: [kyc],
  // With it, errors cannot be compared in SQL.
  encryption: { keys: [Buffer.alloc(32, 7).toString("base64")] },
  handlers: [
    kyc.onLatest("verification", { name: "update-customer", run() {} }),
    kyc.onEvery("order.*", {
      name: "bill",
      run({ event }) {
        throw new PermanentError(event.type === "order.paid" ? `No invoice ${event.key}` : "The ledger is closed");
      },
    }),
    kyc.onEvery("order.refunded", {
      name: "notify",
      run() {
        throw new RetryLaterError({ delayMs: 3_600_000 });
      },
    }),
    kyc.onEvery("bulk.*", { name: "bulk", run() {} }),
  ],
});
