import { checkRunning } from "@hookwell/checks";
import { closeDatabase, openDatabase } from "@hookwell/db";
import { signDelivery } from "hookwell/testing";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { plainEvent, statusUpdate } from "../harness/kyc.ts";
import { startMockServer } from "../harness/mock-server.ts";
import { kyc, secretOf, shared, startTenantStack } from "./tenant-stack.ts";

let world, stop;
beforeAll(async () => {
  world = await startTenantStack({ config: "receiving", roles: ["ingest", "worker"], cleanUp: (end) => (stop = end) });
});
afterAll(() => stop?.());

let made = 0;
const note = (rest) => ({ ...plainEvent("note.added", `note_${made++}`), ...rest });
const statusOf = async (tenant, rest) => (await world.send(tenant, note(rest))).status;

test("a sign-up, a new secret and a removal take effect without a restart", async () => {
  expect(await world.send("acme", note())).toMatchObject({ status: 404, body: { code: "unknown_tenant" } });
  world.signUp("acme");
  await expect.poll(() => statusOf("acme")).toBe(200);
  world.signUp("acme", { secrets: ["rotated", secretOf("acme")] });
  await expect.poll(() => statusOf("acme", { secrets: "rotated" })).toBe(200);
  expect(await statusOf("acme")).toBe(200);
  world.signUp("acme", {});
  await expect.poll(() => statusOf("acme")).toBe(404);
});

test("a missing or malformed id is an unknown tenant, and other sources have no such path", async () => {
  const signed = signDelivery(kyc, { secrets: "any" });
  for (const path of ["kyc", "kyc/", "kyc/a%2Fb", "kyc/a%00", "kyc/%3Cb%3E", "kyc/%E0", `kyc/${"x".repeat(256)}`]) {
    const reply = await world.ingest.post({ ...signed, path: `/webhooks/${path}` });
    expect(reply, path).toMatchObject({ status: 404, body: { code: "unknown_tenant" } });
  }
  for (const path of ["/webhooks/plain/acme", "/webhooks/shared/acme"]) {
    expect((await world.ingest.post({ ...signed, path })).body.code).toBe("unknown_source");
  }
  world.signUp("auth0|42");
  expect(await statusOf("auth0|42")).toBe(200);
  const large = { body: "x".repeat(100_001) };
  expect([await statusOf("auth0|42", large), await statusOf("nobody", large)]).toEqual([413, 404]);
});

test("while the lookup fails, a known tenant is served and everyone else is told to try again", async () => {
  world.signUp("known");
  world.signUp("quiet");
  expect(await statusOf("known")).toBe(200);
  world.breakLookup();
  // The warning shows that cacheMs has passed.
  const isStale = () => world.ingest.logs.some(({ msg }) => msg.startsWith("tenants.secrets failed"));
  await expect.poll(async () => expect(await statusOf("known")).toBe(200) && isStale()).toBe(true);
  expect(await statusOf("known", { secrets: "perhaps a new one" })).toBe(503);
  expect([await statusOf("quiet"), await statusOf("stranger")]).toEqual([503, 503]);
  expect(world.ingest.output).not.toContain("the database is down");
  world.repairLookup();
  await expect.poll(() => statusOf("quiet")).toBe(200);

  // Those deliveries left no event and no rejection, so the log and doctor must say which source turned them away.
  expect(world.ingest.logs.find(({ msg }) => msg.endsWith("gets 503"))).toMatchObject({ source: "kyc" });
  const sql = openDatabase(world.stack.databaseUrl, { name: "test", connections: 2, timeoutSeconds: 20 });
  onTestFinished(() => closeDatabase(sql));
  await expect
    .poll(() => checkRunning({ sql, config: { sources: [kyc] } }), { timeout: 30_000 })
    .toContainEqual(
      expect.objectContaining({
        code: "source_failing",
        about: "kyc",
        remedy: expect.stringContaining("tenants.secrets"),
      }),
    );
});

test("with one secret for all, the event names the tenant, and a body counts once under any unsigned key", async () => {
  const update = (account, status, id) => {
    const { payload } = statusUpdate("v1", status, "2026-01-01T10:00:00Z");
    return world.ingest.deliver(shared, { id, payload: { ...payload, account } });
  };
  await update("acct_a", "approved", "e1");
  await update("acct_b", "declined", "e2");
  await update(undefined, "in_review", "e3");
  expect((await update("acct_c", "approved", "e1")).body.status).toBe("accepted");
  expect((await update("acct_b", "declined", "e1")).body.status).toBe("duplicate");
  expect((await update("acct_c", "approved", "e9")).body.status).toBe("duplicate");
  await world.stack.drained();
  expect([
    ...(await world.sql`select tenant, status from effects where handler = 'shared' order by tenant`.values()),
  ]).toEqual([
    ["acct_a", "approved"],
    ["acct_b", "declined"],
    ["acct_c", "approved"],
    [null, "in_review"],
  ]);
});

test("fetchCurrent uses each tenant's own key", async () => {
  const vendor = await startMockServer(({ headers }) => ({
    status: 200,
    body: JSON.stringify({ status: headers.authorization }),
  }));
  for (const tenant of ["north", "south", "keyless"]) {
    const api = tenant === "keyless" ? undefined : { key: `key-${tenant}`, baseUrl: vendor.url };
    world.signUp(tenant, { secrets: secretOf(tenant), api });
    await world.send(tenant, statusUpdate("v1", "approved", "2026-01-01T10:00:00Z"));
  }
  await world.stack.drained();
  const notes = await world.sql`select tenant, note from effects where handler = 'confirm' order by tenant`.values();
  expect([...notes]).toEqual([
    ["north", "Bearer key-north"],
    ["south", "Bearer key-south"],
  ]);
  const [dead] = await world.sql`select error from hookwell.runs where state = 'dead'`;
  expect(dead.error).toContain('returned no { key } for tenant "keyless"');
});

test("send and drill look up the tenant's secret, and no metric names a tenant", async () => {
  const { stack, ingest, worker, signUp } = world;
  signUp("my-shop.myshopify.com");
  const flags = ["kyc", "--url", ingest.url];
  const tenant = ["--tenant", "my-shop.myshopify.com"];
  const [sent, drilled, unnamed] = await Promise.all([
    stack.run(["send", ...flags, ...tenant]),
    stack.run(["drill", ...flags, ...tenant]),
    stack.run(["send", ...flags]),
  ]);
  expect([sent.code, sent.stdout]).toEqual([0, expect.stringContaining("accepted")]);
  expect([drilled.code, drilled.stdout]).toEqual([0, expect.stringContaining("0 failed")]);
  expect([unnamed.code, unnamed.output]).toEqual([1, expect.stringContaining("Choose one with --tenant")]);
  for (const { opsUrl } of [ingest, worker]) {
    expect(await (await fetch(`${opsUrl}/metrics`)).text()).toMatch(/^(?!.*myshopify).*source="kyc"/s);
  }
});
