import { defineConfig, env } from "hookwell";
import { fromKysely } from "hookwell/database";
import { toden } from "hookwell/providers";
import { db } from "./database";
import { recordStatus } from "./verifications";

export const kyc = toden("kyc", { secrets: env("TODEN_SECRET") });

export const updateStatus = kyc.onLatest("verification", {
  name: "update-status",
  database: fromKysely(db),
  run: ({ entity, tx }) => recordStatus(tx, entity.id, entity.status),
});

export default defineConfig({ sources: [kyc], handlers: [updateStatus] });
