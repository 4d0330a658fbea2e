import { signDelivery } from "hookwell/testing";
import { expect, test } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { createEffects, kyc, plainEvent } from "../harness/kyc.ts";
import { metric } from "../harness/raw-http.ts";
import { ADMIN_TOKEN, createStack, hasRedis, until } from "../harness/stack.ts";

const config = fixture("server/serve");

const BEARER = { authorization: `Bearer ${ADMIN_TOKEN}` };

async function serve(stack, flags) {
  const env = { HOOKWELL_ADMIN_TOKEN: ADMIN_TOKEN };
  const server = await stack.start(["serve", "--port", "0", ...flags], "hookwell is listening", env);
  const deliver = async (id) => {
    const { path, ...request } = signDelivery(kyc, plainEvent("ping", id));
    return (await (await fetch(server.url + path, request)).json()).status;
  };
  const statusOf = async (path, headers) => (await fetch(server.url + path, { headers })).status;
  return Object.assign(server, { deliver, statusOf });
}

test("on Postgres alone, one port takes deliveries and serves admin, and a handler runs once", async () => {
  const stack = await createStack({ config, backend: "postgres", migrated: false });
  await createEffects(stack.sql);
  const refusals = await Promise.all([
    stack.run(["serve", "--port", "0", "--host", "127.0.0.1"]),
    stack.run(["serve", "--port", "0", "--host", "127.0.0.1", "--migrate", "--admin-path", "/ops"]),
  ]);
  expect(refusals.map(({ code, stderr }) => [code, stderr])).toEqual([
    [1, expect.stringContaining("migrate")],
    [1, expect.stringContaining("HOOKWELL_ADMIN_TOKEN is not set")],
  ]);

  const server = await serve(stack, ["--migrate", "--admin-path", "/ops"]);
  expect([await server.deliver("a"), await server.deliver("a")]).toEqual(["accepted", "duplicate"]);
  await stack.drained();
  expect(await stack.sql`select key from effects`).toEqual([{ key: "a" }]);

  for (const path of ["/ops", "/ops/api/v1/events", "/ops/queues/api/queues"]) {
    expect([await server.statusOf(path), await server.statusOf(path, BEARER)]).toEqual([401, 200]);
  }
  const others = ["/healthz", "/readyz", "/metrics", "/api/v1/events"].map((path) => server.statusOf(path, BEARER));
  expect(await Promise.all(others)).toEqual([200, 200, 404, 404]);
  expect(await metric(server, 'hookwell_deliveries_total{source="kyc",outcome="accepted"}')).toBe(1);
  expect(await metric(server, 'hookwell_handler_workers{handler="record"}')).toBe(1);
  expect(await server.kill("SIGTERM")).toBe(0);
});

test.runIf(hasRedis)(
  "it serves no admin unless asked, and stays ready for deliveries while Redis is down",
  async () => {
    const stack = await createStack({ config });
    await createEffects(stack.sql);
    const server = await serve(stack, []);
    expect(await server.statusOf("/api/v1/events", BEARER)).toBe(404);

    await stack.redis.stop();
    await server.logged("the queue cannot be used");
    expect([await server.statusOf("/readyz"), await server.deliver("b")]).toEqual([200, "accepted"]);
    await until(async () => (await stack.sql`select from effects`).length === 1);
  },
);
