import { defineConfig } from "hookwell";
import { stripe } from "hookwell/providers";

const billing = stripe("billing", { secrets: "secret" });
const other = stripe("other", { secrets: "secret" });
const run = () => {};

export default defineConfig({
  sources: [billing, other],
  handlers: [
    billing.onEvery(["charge.failed", "invoice.payed"], { name: "misspelt-type", run }),
    billing.onEvery("invoices.*", { name: "misspelt-prefix", run }),
    billing.onLatest("invoices", { name: "misspelt-kind", run }),
    billing.onEvery(["invoice.paid", "invoice.unpaid"], { name: "takes-both", run }),
    billing.onEvery("invoice.voided", { name: "rare", run }),
    billing.onLatest("invoice", { name: "right-kind", run }),
    other.onEvery("invoice.payed", { name: "other-source", run }),
  ],
});
