import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { findRunningDev } from "@hookwell/local";
import { expect, test } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { createEffects, kyc, plainEvent, statusUpdate } from "../harness/kyc.ts";
import { devPorts, lastingPort } from "../harness/lasting-port.ts";
import { startMockServer } from "../harness/mock-server.ts";
import { ADMIN_TOKEN, createStack, until } from "../harness/stack.ts";

test("dev follows a second Hookwell through a reload and a restart of each side, with no vendor secret", async () => {
  const vendor = await startMockServer(() => ({ status: 500 }));
  const [staging, laptop] = await Promise.all([
    createStack({ config: fixture("harness/kyc"), backend: "postgres" }),
    createStack({ config: fixture("follow/laptop"), backend: "postgres", env: { VENDOR_URL: vendor.url } }),
  ]);
  await createEffects(laptop.sql);
  const [ingest, admin] = await Promise.all([
    staging.ingest(),
    staging.admin(["--port", await lastingPort()]),
    staging.worker(),
  ]);
  const deliver = (id) => ingest.deliver(kyc, statusUpdate(id, "processing", "2026-03-01T09:00:00Z", { id }));
  const effects = async () => (await laptop.sql`select key from effects order by key`).map(({ key }) => key);
  const handled = (...keys) => expect.poll(effects).toEqual(keys);
  const printed = (dev, text) => expect.poll(() => dev.output).toMatch(text);
  async function startDev() {
    const dev = laptop.spawn(["dev", ...(await devPorts()), "--follow", `${admin.url}/`], {
      HOOKWELL_FOLLOW_TOKEN: ADMIN_TOKEN,
    });
    await printed(dev, "Ready.");
    return dev;
  }

  await deliver("earlier");
  const first = await startDev();
  expect(first.stdout).toContain(`Following   ${admin.url}\n`);
  expect(first.stdout).toContain("kyc takes no deliveries");
  const { ingestUrl } = findRunningDev(laptop.directory);
  expect((await fetch(`${ingestUrl}/webhooks/kyc`, { method: "POST", body: "{}" })).status).toBe(404);
  const notice = { method: "POST", body: new URLSearchParams({ id: "tr_WDqYK6vllg" }) };
  expect((await fetch(`${ingestUrl}/webhooks/pay`, notice)).status).toBe(200);
  await deliver("a");
  await handled("a");
  await printed(first, /copied +kyc +event 2 \(2 there\) +verification.status_updated +key a\n/);
  await ingest.deliver(kyc, { ...plainEvent("hostile", "\x1b[2J"), headers: { "x-myaza-event-id": "plain" } });
  await printed(first, /copied +kyc .* hostile +key +\[2J\n/);

  await admin.kill();
  await printed(first, `${admin.url} did not answer`);
  await deliver("b");
  await staging.admin(["--port", new URL(admin.url).port]);
  await printed(first, /following +http/);
  await handled("a", "b");

  appendFileSync(join(laptop.directory, "hookwell.config.ts"), "\n");
  await deliver("c");
  await printed(first, "reloaded");
  await handled("a", "b", "c");

  expect(await first.kill("SIGINT")).toBe(0);
  await deliver("d");
  const second = await startDev();
  await until(async () => (await effects()).includes("d"));
  await laptop.drained();
  expect(await effects()).toEqual(["a", "b", "c", "d"]);
  expect(second.output).not.toContain("duplicate");
  expect(first.output + second.output).not.toContain(ADMIN_TOKEN);
  expect(vendor.requests).toEqual([]);
  await second.kill("SIGINT");
});
