// The upgrade scenario also runs this config on version 0.2, so it may use nothing newer.
import { defineConfig, type SourceOptions } from "hookwell";
import { toden } from "hookwell/providers";
import { SECRET, tenantSecret } from "../settings.ts";
import { writeBatch } from "../write-batch.ts";

const scoped: SourceOptions["entity"] = ({ payload: { verificationId: id, status, changedAt } }) => ({
  kind: "verification",
  scope: "eu",
  id,
  status,
  changedAt,
});
const entity = process.env.BENCH_SCOPE ? scoped : undefined;
const kyc = toden(
  "kyc",
  process.env.BENCH_TENANTS ? { tenants: { secrets: tenantSecret } } : { secrets: SECRET, entity },
);

export default defineConfig({
  sources: [kyc],
  handlers: [writeBatch(kyc), kyc.onLatest("verification", { name: "latest-batch", runBatch() {} })],
});
