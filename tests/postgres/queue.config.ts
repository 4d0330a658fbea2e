import { defineConfig } from "hookwell";
import { toden } from "hookwell/providers";
import { kyc } from "../harness/in-config.ts";

const others = Array.from({ length: 59 }, (_, n) => toden(`kyc${n}`, { secrets: "another-secret" }));
const sources = [kyc, ...others];
export const shortLease = defineConfig({ sources: [kyc], leaseMs: 2000 });

export default defineConfig({
  sources,
  handlers: sources.map((source, n) => source.onEvery("*", { name: `h${n}`, run() {} })),
});
