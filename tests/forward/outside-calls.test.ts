import { gzipSync } from "node:zlib";
import { mailland, stripe } from "hookwell/providers";
import { Webhook } from "standardwebhooks";
import { afterAll, describe, expect, test } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { createEffects, kyc, statusUpdate } from "../harness/kyc.ts";
import { startMockServer } from "../harness/mock-server.ts";
import { createStack } from "../harness/stack.ts";

const APP_SECRET = `whsec_${Buffer.alloc(32, 7).toString("base64")}`;

/** What the mock answers, in turn. With none left, 204. */
const replies = [];
const mock = await startMockServer(() => replies.shift() ?? { status: 204 }, afterAll);

const config = fixture("forward/outside-calls");

const mail = mailland("mail", { secrets: "s" });
const billing = stripe("billing", { secrets: "s" });
const stack = await createStack({
  config,
  env: { APP_SECRET, API_KEY: "sk_test_key", MOCK_URL: mock.url },
  cleanUp: afterAll,
});
await createEffects(stack.sql);
const [ingest, worker] = await Promise.all([stack.ingest(), stack.worker()]);

/** Delivers an event while the mock gives these answers. Gives its one run, and what the mock was sent. */
async function handle(source, draft, ...answers) {
  replies.splice(0, replies.length, ...answers);
  expect((await ingest.deliver(source, draft)).body).toEqual({ status: "accepted" });
  await stack.drained();
  const [run] = await stack.sql`select state, attempts, error from hookwell.runs order by id desc limit 1`;
  return { run, requests: mock.requests.splice(0) };
}

const verify = ({ body, headers }) => new Webhook(APP_SECRET).verify(body, headers);
const DONE = { state: "done", attempts: 1, error: null };

describe("forward", () => {
  test("the standardwebhooks package accepts what it sends, with the event's facts in its headers", async () => {
    const body =
      '{ "verificationId": "é", "status": "approved", "changedAt": "2026-01-01T12:00:00.000001+02:00", "n": 1.0 }';
    const { run, requests } = await handle(kyc, { body, id: "evt_1", headers: { "content-type": "text/x-json" } });
    expect(run).toEqual(DONE);
    expect(requests).toMatchObject([{ method: "POST", url: "/app?from=hookwell", body: Buffer.from(body) }]);
    expect(verify(requests[0])).toEqual(JSON.parse(body));
    expect(requests[0].headers).toMatchObject({
      "content-type": "text/x-json",
      "hookwell-source": "kyc",
      "hookwell-event-key": "evt_1",
      "hookwell-event-type": "verification.status_updated",
      "hookwell-changed-at": "2026-01-01T10:00:00.000001Z",
    });
    expect(requests[0].headers).not.toHaveProperty("x-myaza-signature-v2");
  });

  test("an older state is not forwarded by onLatest", async () => {
    await handle(kyc, statusUpdate("v2", "approved", "2026-01-01T11:00:00Z"));
    const late = await handle(kyc, statusUpdate("v2", "in_review", "2026-01-01T10:00:00Z"));
    expect(late).toMatchObject({ run: { state: "superseded" }, requests: [] });
  });

  test("a gzip body goes on inflated, and an event with no entity has no time", async () => {
    const { requests } = await handle(mail, { body: gzipSync('{"event":"zipped"}') });
    expect(verify(requests[0])).toEqual({ event: "zipped" });
    expect(requests[0].headers).not.toHaveProperty("hookwell-changed-at");
  });

  test("every attempt has the run's key as its webhook-id, and Retry-After is honoured", async () => {
    const { run, requests } = await handle(mail, {}, { status: 400 }, { status: 503, headers: { "retry-after": "1" } });
    expect(run).toEqual({ ...DONE, attempts: 3 });
    const [{ key }] =
      await stack.sql`select idempotency_key as key from hookwell_private.runs order by id desc limit 1`;
    expect(requests.map(({ headers }) => headers["webhook-id"])).toEqual([key, key, key]);
    expect(requests.map(verify)).toHaveLength(3);
    expect(requests[2].at - requests[1].at).toBeGreaterThanOrEqual(1000);
  });

  test("410 is dead at once", async () => {
    const { run } = await handle(mail, {}, { status: 410 });
    expect(run).toEqual({ state: "dead", attempts: 1, error: expect.stringContaining("410") });
  });

  test("a redirect is a failure, and is not followed", async () => {
    const redirects = [301, 303, 307].map((status) => ({ status, headers: { location: "/elsewhere" } }));
    const { run, requests } = await handle(mail, {}, ...redirects);
    expect(run).toEqual({ state: "dead", attempts: 3, error: "The app answered 307." });
    expect(requests.map(({ url }) => url)).toEqual(Array(3).fill("/app?from=hookwell"));
  });

  test("a key or type that a header cannot carry is percent-encoded", async () => {
    const odd = " 100% é😀\r\nx-added: 1 ";
    const { run, requests } = await handle(mail, { payload: { event_id: `key${odd}`, event: `type${odd}\ud800` } });
    const { headers } = requests[0];
    expect(run).toEqual(DONE);
    expect(decodeURIComponent(headers["hookwell-event-key"])).toBe(`key${odd}`);
    expect(decodeURIComponent(headers["hookwell-event-type"])).toBe(`type${odd}\ufffd`);
    expect(headers).not.toHaveProperty("x-added");
  });
});

describe.each([
  ["Toden", kyc, "verification.completed", "verification.failed", "/api/v1/status/ver_sample"],
  ["Stripe", billing, "invoice.paid", "invoice.voided", "/v1/invoices/in_sample"],
])("fetchCurrent from %s", (vendor, source, type, hurriedType, url) => {
  const ok = (status) => ({ status: 200, body: JSON.stringify({ status, note: vendor }) });
  const effects = (key) => stack.sql`select status, note from effects where key = ${key}`;

  test("200 gives the status and the raw answer, uncached, and changes no entity", async () => {
    for (const status of ["first", "second"]) {
      const id = `${vendor}_${status}`;
      const { run, requests } = await handle(source, { type, id }, ok(status));
      expect(run).toEqual(DONE);
      expect(requests).toMatchObject([{ method: "GET", url, headers: { authorization: "Bearer sk_test_key" } }]);
      expect(await effects(id)).toEqual([{ status, note: vendor }]);
    }
    expect(await stack.sql`select from hookwell.entities where status in ('first', 'second')`).toEqual([]);
  });

  test("404 is never taken for an answer", async () => {
    const id = `${vendor}_absent`;
    const { run } = await handle(source, { type, id }, ...Array(3).fill({ ...ok("approved"), status: 404 }));
    expect(run).toMatchObject({ state: "dead", error: `The ${source.provider.name} API answered 404.` });
    expect(await effects(id)).toEqual([]);
  });

  test("5xx and 429 each fail an attempt, and Retry-After is honoured", async () => {
    const limited = { status: 429, headers: { "retry-after": "1" } };
    const { run, requests } = await handle(source, { type }, { status: 502 }, limited, ok("approved"));
    expect(run).toEqual({ ...DONE, attempts: 3 });
    expect(requests[2].at - requests[1].at).toBeGreaterThanOrEqual(1000);
  });

  test("a hang ends at the handler's timeout, which closes the request", async () => {
    const { run, requests } = await handle(source, { type: hurriedType }, new Promise(() => {}));
    expect(run).toMatchObject({ state: "dead", error: expect.stringContaining("timed out after 1500 ms") });
    await expect.poll(() => requests[0].closed).toBe(true);
    expect(worker.output).not.toContain("sk_test_key");
  });
});
