import { expect, test } from "vitest";
import { plainEvent } from "../harness/kyc.ts";
import { createSite, newKey } from "./site.ts";

const [OLD, NEW] = [newKey(), newKey()];

const advice = async (app) =>
  (await app.findings()).map(({ detail, remedy }) => `${detail} ${remedy ?? ""}`).join("\n");
const expectAdvice = (app, words) => expect.poll(() => advice(app)).toMatch(words);

/** Starts all three roles. */
async function deploy(site, keys) {
  const app = site.open(keys);
  await app.deliver(plainEvent("ping", newKey()));
  await app.startWorker();
  return app;
}

test("doctor names the next step all through a rotation", async () => {
  const site = await createSite();
  const before = await deploy(site, [OLD]);
  const first = site.open([OLD, NEW]);
  await expectAdvice(first, /keys\[1\]\) is new.*Next, finish the deploy that brings it to .*worker on .*put it first/);
  await before.stop();
  await first.startWorker();
  await expectAdvice(first, /keys\[1\]\) is new, and encrypts nothing yet. Next, put it first/);

  // Halfway through the second deploy, an admin of either order gives the same advice.
  const second = await deploy(site, [NEW, OLD]);
  await expectAdvice(first, /still needed.*finish the deploy that puts key \w+ \(encryption.keys\[1\]\) first/);
  await expectAdvice(second, /still needed.*finish the deploy that puts key \w+ \(encryption.keys\[0\]\) first/);
  await first.stop();
  await expectAdvice(second, /keys\[1\]\) is no longer needed.*Next, remove it/);
  await second.stop();

  const third = site.open([NEW]);
  expect(await third.findings()).toMatchObject([{ level: "ok" }]);
  await expectAdvice(site.open(), /missing from: this config.*cannot be switched off/);
});

test("after a rollback of the second step, doctor says to keep the new key", async () => {
  const site = await createSite();
  await (await deploy(site, [OLD])).stop();
  const second = await deploy(site, [NEW, OLD]);
  await expectAdvice(second, /keys\[1\]\) is no longer needed/);
  await second.stop();
  await expectAdvice(
    await deploy(site, [OLD, NEW]),
    /keys\[1\]\).*If you rolled back .*keep it and repeat that deploy/,
  );
});

test("doctor does not guess which of two keys is the new one, if both were there from the start", async () => {
  const site = await createSite();
  const app = await deploy(site, [OLD, NEW]);
  await expect.poll(() => site.sql`select from hookwell_private.key_history`).toHaveLength(2);
  expect(await advice(app)).toMatch(/If it is the new key, put it first.*If it is the old one, remove it/);
});

test("doctor gives no all-clear while an ingest still stores plain text", async () => {
  const site = await createSite();
  const plain = site.open();
  await plain.deliver(plainEvent("ping", "plain"));
  const app = await deploy(site, [OLD]);
  expect(await advice(app)).toMatch(/^New rows are still stored in plain text by ingest on/);
  await plain.stop();
  await expectAdvice(app, /^No row is in plain text/);
});

test("doctor reports a config without encryption, even if only a rejection is encrypted", async () => {
  const site = await createSite();
  const app = site.open([OLD]);
  await app.deliver({ ...plainEvent("ping", "refused"), secrets: "wrong" });
  await expect.poll(async () => (await app.api.get("/rejections")).kept).toBe(1);
  await app.stop();
  expect(await site.open().findings()).toMatchObject([{ code: "encryption_key_missing", count: 1 }]);
});
