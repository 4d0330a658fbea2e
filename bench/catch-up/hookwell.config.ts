import { defineConfig } from "hookwell";
import { stripe } from "hookwell/providers";
import { SECRET } from "../settings.ts";

const api = { key: "benchmark-key", baseUrl: process.env.BENCH_API_URL };

export default defineConfig({
  sources: [stripe("billing", { secrets: SECRET, api, catchUp: { types: ["invoice.paid"] } })],
});
