// The six rehearsals that Toden's guide asks of a receiver. Requests are signed here, from its recipe alone.
import { createHmac, randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { createEffects } from "../harness/kyc.ts";
import { createStack, until } from "../harness/stack.ts";

const config = fixture("presets/toden-rehearsals");

const stack = await createStack({ config, cleanUp: afterAll });
const setSecret = (name, value) => writeFileSync(join(stack.directory, name), value);
setSecret("old", "old-secret");
await createEffects(stack.sql);
const [ingest] = await Promise.all([stack.ingest(), stack.worker()]);

function fromToden(id, { secrets = ["old-secret"], ageSeconds = 0 } = {}) {
  const body = JSON.stringify({ verificationId: id, status: "approved", changedAt: "2026-01-01T11:00:00Z" });
  const time = Math.floor(Date.now() / 1000) - ageSeconds;
  const signatures = secrets.map((secret) => createHmac("sha256", secret).update(`${time}.${body}`).digest("hex"));
  const headers = {
    "Content-Type": "application/json",
    "X-Myaza-Signature-V2": `t=${time},v1=${signatures.join(",v1=")}`,
    "X-Myaza-Event": "verification.status_updated",
    "X-Myaza-Event-Id": id,
    "X-Myaza-Delivery": randomUUID(),
    "X-Myaza-Replay-Window": "300",
  };
  return { path: "/webhooks/kyc", method: "POST", headers, body };
}

async function countEffects(key) {
  await stack.drained();
  return (await stack.sql`select from effects where key = ${key}`).length;
}

const ACCEPTED = { status: 200, body: { status: "accepted" } };

test("1. a signed event is stored, acknowledged and handled", async () => {
  expect(await ingest.post(fromToden("one"))).toEqual(ACCEPTED);
  expect(await stack.sql`select type from hookwell.events where key = 'one'`).toEqual([
    { type: "verification.status_updated" },
  ]);
  expect(await countEffects("one")).toBe(1);
});

test("2. one changed byte gets 401", async () => {
  const captured = fromToden("two");
  const reply = await ingest.post({ ...captured, body: captured.body.replace("two", "twp") });
  expect(reply).toMatchObject({ status: 401, body: { code: "signature_mismatch" } });
  expect(await countEffects("two")).toBe(0);
});

test("3. a request replayed after the window gets 401", async () => {
  const reply = await ingest.post(fromToden("three", { ageSeconds: 302 }));
  expect(reply).toMatchObject({ status: 401, body: { code: "timestamp_outside_window" } });
  expect(await countEffects("three")).toBe(0);
});

test("4. a resend from the dashboard has its effect once", async () => {
  expect(await ingest.post(fromToden("four"))).toEqual(ACCEPTED);
  expect(await countEffects("four")).toBe(1);
  expect(await ingest.post(fromToden("four"))).toEqual({ status: 200, body: { status: "duplicate" } });
  expect(await countEffects("four")).toBe(1);
});

test("5. an event that cannot be stored gets a non-2xx, and its retry has its effect once", async () => {
  await stack.sql`alter table hookwell_private.events rename to away`;
  const { path, ...request } = fromToden("five");
  const response = await fetch(ingest.url + path, request);
  await stack.sql`alter table hookwell_private.away rename to events`;
  expect([response.status, (await response.json()).code]).toEqual([503, "unavailable"]);
  expect(Number(response.headers.get("retry-after"))).toBeGreaterThan(0);

  expect(await ingest.post(fromToden("five"))).toEqual(ACCEPTED);
  expect(await countEffects("five")).toBe(1);
});

test("6. both secrets are accepted during rotation, with no restart, and the old one not after it", async () => {
  const statusWith = async (...secrets) => (await ingest.post(fromToden(randomUUID(), { secrets }))).status;
  expect([await statusWith("new-secret", "old-secret"), await statusWith("new-secret")]).toEqual([200, 401]);

  setSecret("new", "new-secret");
  await until(async () => (await statusWith("new-secret")) === 200);
  expect([await statusWith("old-secret"), await statusWith("old-secret", "new-secret")]).toEqual([200, 200]);

  setSecret("old", "new-secret");
  await until(async () => (await statusWith("old-secret")) === 401);
  expect(await statusWith("old-secret", "new-secret")).toBe(200);
});
