import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { env, secretFile } from "hookwell";
import { toden } from "hookwell/providers";
import { expect, test } from "vitest";
import { plainEvent, statusUpdate } from "../harness/kyc.ts";
import { BACKENDS, until } from "../harness/stack.ts";
import { backUp } from "./backup.ts";
import { createSite, MARKERS, newKey } from "./site.ts";

/** Checks that an operator and the handlers get back everything that `storeMarkers` stored. */
async function expectReadable({ seen }, { api }) {
  const event = await api.event("marked");
  expect(event.body.raw).toContain("MARKER-body");
  expect(event.headers).toContainEqual({ name: "x-a", value: "MARKER-header" });
  expect(event.runs.find((run) => run.handler === "fails")).toMatchObject({
    error: "PermanentError: MARKER-error 2",
    failures: [{ error: "MARKER-error 1" }, { error: "PermanentError: MARKER-error 2" }],
  });
  expect(JSON.stringify((await api.get("/overview")).deadGroups)).toContain("MARKER-error 2");
  const [rejection] = (await api.get("/rejections", { source: "sms" })).items;
  expect(rejection).toMatchObject({ detail: expect.stringContaining("signature"), bodyBytes: 19 });
  expect((await api.get(`/rejections/${rejection.id}`)).headers).toContainEqual({
    name: "x-a",
    value: "MARKER-sender",
  });

  seen.length = 0;
  await api.change("/replay", { handler: "batch", includeDone: true });
  await until(() => seen.length > 0);
  expect(seen).toMatchObject([
    { payload: { name: "MARKER-batch" }, headers: { "x-a": "MARKER-shared".padEnd(12_000, ".") } },
  ]);
}

const allIsWell = (app) => until(async () => (await app.findings()).every(({ level }) => level === "ok"));

test("a backup holds no payload, header or error, whatever operators do, and they can still read all of it", async () => {
  const site = await createSite(BACKENDS[0]);
  const app = site.open([newKey()]);
  await app.startWorker();
  await site.storeMarkers(app);
  const update = statusUpdate("v", "approved", 1);
  await app.deliver({ payload: { ...update.payload, name: "MARKER-body" } });
  // The dead run's job has the error's class.
  await until(async () => (await backUp(site)).includes("PermanentError"));
  expect(await site.markersInDump()).toEqual([]);
  await expectReadable(site, app);

  // Previews and the audit are stored too.
  await app.api.change("/reindex", { source: "kyc" });
  await app.api.change("/replay", { handler: "fails" });
  await app.api.call("/rejections/retry", { source: "sms" });
  await site.drained();
  await app.api.preview("/cancel", { handler: "fails" });
  await app.api.preview("/replay", { handler: "fails" });
  await app.api.preview("/erase", { subject: "user_v" });
  expect(await site.markersInDump()).toEqual([]);
  expect(await site.sql`select from hookwell.events where body is not null`).toHaveLength(0);
  expect(await site.sql`select error from hookwell.runs where state = 'dead'`).toEqual([{ error: "(encrypted)" }]);
});

test("encryption is switched on for an existing database, and its key is then replaced", async () => {
  const site = await createSite();
  const [first, second] = [newKey(), newKey()];
  const plain = site.open();
  await plain.startWorker();
  await site.storeMarkers(plain);
  // More than a batch, and more than one check of 5,000 events.
  await site.sql`
    insert into hookwell_private.events (source, key, type, received_at, headers, body)
    select 'kyc', n::text, 'filler', now(), '{}', case when n % 10 = 0 then 'MARKER-body'::bytea end
    from generate_series(1, 6000) n`;
  expect(await site.markersInDump()).toEqual(MARKERS);
  expect(await plain.findings()).toEqual([]);

  // Nothing is taken away from a worker that has no keys.
  const encrypted = site.open([first]);
  await encrypted.startWorker();
  expect((await encrypted.findings()).map(({ code }) => code)).toEqual([
    "encryption_key_missing",
    "encryption_incomplete",
  ]);
  expect(await site.markersInDump()).toEqual(MARKERS);
  await plain.stop();
  await allIsWell(encrypted);
  expect(await site.markersInDump()).toEqual([]);
  await expectReadable(site, encrypted);

  // An ingest with the former config stores plain text after the workers have finished.
  const straggler = site.open();
  await straggler.deliver(plainEvent("ping", "late", { name: "MARKER-body" }));
  await straggler.stop();

  const rotated = site.open([second, first]);
  await rotated.deliver(plainEvent("ping", "new"));
  expect(await rotated.findings()).toContainEqual(
    expect.objectContaining({
      detail: expect.stringMatching(/keys\[1\]\) is still needed by .* rows, and by .*worker on/),
    }),
  );
  await encrypted.stop();
  await rotated.startWorker();
  await allIsWell(rotated);
  expect((await rotated.findings())[1].detail).toMatch(/\(encryption.keys\[1\]\) is no longer needed/);
  await site.drained();
  await rotated.stop();

  const withoutOldKey = site.open([second]);
  await withoutOldKey.startWorker();
  await expectReadable(site, withoutOldKey);
  expect(await site.markersInDump()).toEqual([]);
});

test("an encrypted rejection can be retried, and erasure finds encrypted rejections and undispatched events", async () => {
  const site = await createSite();
  const keys = [newKey()];
  const wrong = site.open(keys, toden("kyc", { secrets: "wrong" }));
  for (const id of ["kept", "erased"]) expect(await wrong.deliver(statusUpdate(id, "approved", 1))).toBe(401);
  await wrong.stop();

  const app = site.open(keys);
  await app.deliver(statusUpdate("erased", "declined", 2));
  const { counts } = await app.api.change("/erase", { subject: "user_erased" });
  expect(counts).toMatchObject({ events: 1, rejections: 1 });
  await app.api.call("/rejections/retry", { source: "kyc" });
  await app.startWorker();
  await expect.poll(() => site.seen.map(({ payload }) => payload.verificationId)).toEqual(["kept", "kept"]);
});

test("a key in a file is replaced without a restart, and a broken file changes nothing", async () => {
  const site = await createSite();
  const [current, former] = ["current", "former"].map((name) => join(site.directory, name));
  const first = newKey();
  writeFileSync(current, `\uFEFF${first}\r\n`);
  const app = site.open([secretFile(current), secretFile(former, { optional: true })]);
  let sent = 0;
  async function keyOfNextEvent() {
    expect(await app.deliver(plainEvent("ping", `e${++sent}`))).toBe(200);
    return (await site.sql`select encryption_key from hookwell_private.events where key = ${`e${sent}`}`)[0]
      .encryption_key;
  }
  const firstId = await keyOfNextEvent();
  await app.startWorker();
  await allIsWell(app);

  writeFileSync(current, "half a k");
  expect(await app.findings()).toMatchObject([{ code: "encryption_key_unusable" }]);
  expect(await keyOfNextEvent()).toBe(firstId);
  writeFileSync(former, first);
  writeFileSync(current, newKey());
  await until(async () => (await keyOfNextEvent()) !== firstId);
  await expect.poll(() => site.seen.length).toBe(sent);
});

test("a missing or malformed key stops start-up, and the message does not show it", async () => {
  const site = await createSite();
  const start = (keys) => site.open(keys).startWorker();
  const hex = Buffer.from(newKey(), "base64").toString("hex");
  for (const key of [hex, "short", `"${newKey()}"`, newKey().slice(4)]) {
    await expect(start([newKey(), key])).rejects.toThrow(
      /^Config: encryption.keys\[1\] must be 32 bytes in base64, such as `openssl rand -base64 32` prints.$/,
    );
  }
  await expect(start([env("NO_SUCH_KEY")])).rejects.toThrow("encryption.keys[0] needs the variable NO_SUCH_KEY");
  await expect(start([env("NO_SUCH_KEY", { optional: true })])).rejects.toThrow("none of encryption.keys is set");
  expect(() => site.open([])).toThrow("encryption.keys must hold at least one key");
});
