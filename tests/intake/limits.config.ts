import { defineConfig, defineProvider, hmac } from "hookwell";
import { kyc, note } from "../harness/in-config.ts";

export const batches = defineProvider({
  name: "batches",
  signature: hmac({ algorithm: "sha256", encoding: "hex", header: "x-signature" }),
  split: ({ payload }) => payload,
  key: ({ payload }) => payload.id,
})("batches", { secrets: "s" });

export default defineConfig({
  sources: [kyc, batches],
  handlers: [
    kyc.onEvery("*", { name: "h", run: ({ event }) => note({ key: event.key, parsed: event.payload !== undefined }) }),
  ],
});
