import { env, forward } from "hookwell";
import { mailland, toden } from "hookwell/providers";
import { runHandler, startPipeline } from "hookwell/testing";
import { Webhook } from "standardwebhooks";
import { expect, onTestFinished, test } from "vitest";
import { startMockServer } from "../harness/mock-server.ts";

const [NEW, OLD, OTHER] = [1, 2, 3].map((byte) => `whsec_${Buffer.alloc(32, byte).toString("base64")}`);
const unset = env("HOOKWELL_TEST_UNSET", { optional: true });
const mail = mailland("mail", { secrets: "s" });
const kyc = toden("kyc", { secrets: "s", tenants: { from: ({ payload }) => payload.customer } });

const verify = (secret, { body, headers }) => new Webhook(secret).verify(body, headers);

async function forwarded(options, draft) {
  const { url, requests } = await startMockServer(() => ({ status: 204 }));
  await runHandler(mail.onEvery("*", { name: "to-app", run: forward({ url, ...options }) }), draft);
  return requests[0];
}

test("the envelope holds the tenant, entity and payload under the signature, unchanged on a retry", async () => {
  const statuses = [500, 204];
  const { url, requests } = await startMockServer(() => ({ status: statuses.shift() }));
  const toApp = kyc.onLatest("verification", { name: "to-app", run: forward({ url, secret: NEW, envelope: true }) });
  const pipeline = await startPipeline({ sources: [kyc], handlers: [toApp] });
  onTestFinished(pipeline.stop);
  const fields = {
    verificationId: "é",
    status: "approved",
    changedAt: "2026-01-01T10:00:00.000001Z",
    customer: "acme",
  };
  const body = JSON.stringify(fields).replace("{", '{"n":12345678901234567890,');
  await pipeline.deliver(kyc, { id: "evt_1", body, headers: { "content-type": "text/plain" } });
  await pipeline.drain();

  const version = Number(requests[1].headers["hookwell-entity-version"]);
  const entity = { kind: "verification", id: "é", scope: null, status: "approved", conflict: false, version };
  expect(verify(NEW, requests[1])).toEqual({
    type: "verification.status_updated",
    timestamp: expect.stringMatching(/^20.*T.*Z$/),
    data: {
      source: "kyc",
      tenant: "acme",
      key: "evt_1",
      origin: "delivery",
      entity: { ...entity, changedAt: fields.changedAt },
      payload: { ...fields, n: "12345678901234567890" },
    },
  });
  expect(requests[1].headers["content-type"]).toBe("application/json");
  expect(requests[1].body).toEqual(requests[0].body);
});

test("the envelope has null for what an event lacks, and keeps a body that does not parse", async () => {
  const body = Buffer.from("<ok>\xe9</ok>", "latin1");
  const { data } = verify(NEW, await forwarded({ secret: NEW, envelope: true }, { id: "evt_2", body }));
  const absent = { tenant: null, entity: null, payload: null };
  expect(data).toEqual({ source: "mail", key: "evt_2", origin: "delivery", ...absent, body: body.toString("base64") });
});

test("each secret of a list signs, and an optional one may be unset", async () => {
  const request = await forwarded({ secret: [NEW, unset, OLD] }, { payload: { event: "message.delivered" } });
  for (const secret of [NEW, OLD]) expect(verify(secret, request)).toEqual({ event: "message.delivered" });
  expect(() => verify(OTHER, request)).toThrow("No matching signature");
});

test("a list that cannot sign is refused, as is a source with tenants and no envelope", async () => {
  await expect(forwarded({ secret: [] })).rejects.toMatchObject({ code: "config_invalid" });
  await expect(forwarded({ secret: [unset] })).rejects.toMatchObject({ code: "secret_missing" });
  await expect(forwarded({ secret: [NEW, "whsec_not base64!"] })).rejects.toThrow("must be base64");
  const run = forward({ url: env("APP_URL"), secret: NEW });
  expect(() => kyc.onEvery("*", { name: "to-app", run })).toThrow(/"to-app": forward\(\) needs envelope: true/);
});
