import { defineConfig, env } from "hookwell";
import { fromPrisma } from "hookwell/database";
import { toden } from "hookwell/providers";
import { createHookwell } from "hookwell/server";
import { prisma } from "@/lib/prisma";
import { recordStatus } from "@/lib/verifications";

const kyc = toden("kyc", { secrets: env("TODEN_SECRET") });

const updateStatus = kyc.onLatest("verification", {
  name: "update-status",
  database: fromPrisma(prisma),
  run: ({ entity, tx }) => recordStatus(tx, entity.id, entity.status),
});

export const hookwell = createHookwell(defineConfig({ sources: [kyc], handlers: [updateStatus] }));

/** With no queue, this app runs no worker, and so suits a serverless host. */
export const hasWorker = Boolean(process.env.REDIS_URL) || process.env.HOOKWELL_QUEUE === "postgres";

/** It leaves 10 of the routes' 60 seconds for the request itself. */
export const drain = () => hookwell.drain({ maxMs: 50_000 });
