import { defineConfig } from "hookwell";
import { effect, kyc } from "../harness/in-config.ts";

export default defineConfig({
  sources: [kyc],
  leaseMs: 3000,
  handlers: [kyc.onEvery("*", { name: "every", retry: { delayMs: 10 }, run: (run) => effect(run) })],
});
