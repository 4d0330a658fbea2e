import { defineConfig, PermanentError } from "hookwell";
import { toden } from "hookwell/providers";

export const kyc = toden("kyc", { secrets: "kyc-secret" });
export const shops = toden("shops", { tenants: { secrets: () => "shop-secret" } });

export const TOKENS = { viewer: "v".repeat(40), operator: "o".repeat(40) };

function refuse() {
  throw new PermanentError("The CRM refused it");
}

export default defineConfig({
  sources: [kyc, shops],
  encryption: { keys: [Buffer.alloc(32, 7).toString("base64")] },
  admin: {
    tokens: {
      support: { token: TOKENS.viewer, role: "viewer" },
      "alexandra.wojciechowska@example.com": { token: TOKENS.operator, role: "operator" },
    },
  },
  handlers: [
    kyc.onLatest("verification", { name: "update-customer-record", run: refuse }),
    kyc.onEvery("order.paid", { name: "bill", run: refuse }),
    // Misspelt, so that doctor has a finding that links to Replay.
    kyc.onEvery("order.payed", { name: "thank", run() {} }),
    shops.onEvery("*", { name: "sync-shop", run() {} }),
  ],
});
