import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findRunningDev } from "@hookwell/local";
import { signDelivery } from "hookwell/testing";
import { expect, onTestFinished, test } from "vitest";
import { runOn } from "../harness/databases.ts";
import { KYC_SECRET, kyc, statusUpdate } from "../harness/kyc.ts";
import { spawnHookwell } from "../harness/process.ts";
import { scratchFolder } from "../harness/scratch.ts";
import { buildRelease, FORMATS, hasRelease } from "./release.ts";

const CONFIG = `
import { defineConfig } from "hookwell";
import { toden } from "hookwell/providers";
const kyc = toden("kyc", { secrets: "${KYC_SECRET}" });
const run = ({ entity }) => console.log("handled", entity.status, "after", entity.previousStatus);
export default defineConfig({ sources: [kyc], handlers: [kyc.onLatest("verification", { name: "latest", run })] });`;

const update = (status, second) => statusUpdate("v1", status, `2026-01-01T10:00:0${second}Z`, { id: status });

test.runIf(hasRelease).each(FORMATS)(
  "dev opens the data folder of format %i, also after a crash",
  { timeout: 300_000 },
  async (format) => {
    const cwd = scratchFolder();
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    writeFileSync(join(cwd, "hookwell.config.ts"), CONFIG);
    async function dev(program) {
      const running = spawnHookwell(["dev", "--port", "0", "--admin-port", "0"], { cwd, program });
      onTestFinished(() => running.kill());
      await expect.poll(() => running.output).toContain("Ready.");
      async function deliver(draft) {
        const { path, ...request } = signDelivery(kyc, draft);
        return (await (await fetch(findRunningDev(cwd).ingestUrl + path, request)).json()).status;
      }
      return Object.assign(running, { deliver, databaseUrl: /postgres(ql)?:\S+/.exec(running.output)[0] });
    }

    const old = await dev(buildRelease(format).cli);
    await old.deliver(update("in_review", 2));
    await expect.poll(() => old.output).toMatch(/done +latest/);
    // A power cut leaves a lease behind, which a stop would remove.
    await runOn(
      old.databaseUrl,
      `insert into hookwell_private.workers (id, host, expires_at, claims, serves, subscriptions)
     values (gen_random_uuid(), 'laptop', now() + interval '1 hour', '{}', '{}', '[]')`,
    );
    await old.kill();

    const today = await dev();
    expect(await today.deliver(update("in_review", 2))).toBe("duplicate");
    await today.deliver(update("pending", 1));
    await today.deliver(update("approved", 3));
    await expect.poll(() => today.output.match(/handled .*/g)).toEqual(["handled approved after in_review"]);
  },
);
