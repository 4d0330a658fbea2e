import { defineProvider, hmac } from "hookwell";
import { expect, test } from "vitest";
import { apiOf } from "../harness/operator.ts";
import { createStack, until } from "../harness/stack.ts";
import { buildRelease, hasRelease } from "./release.ts";

const SIGNATURE = { algorithm: "sha256", encoding: "hex", header: "x-signature" };
const vendor = defineProvider({ name: "vendor", signature: hmac(SIGNATURE) });

/** The new version gives plans a scope, and the orders source tenants. */
const config = (isNew) => `
const vendor = defineProvider({
  name: "vendor",
  signature: hmac(${JSON.stringify(SIGNATURE)}),
  entity: ({ payload: { id, account, at } }) =>
    ({ kind: "thing", id, status: account + at, changedAt: 1_700_000_000 + at, ${isNew ? "scope: account" : ""} }),
});
const sources = [
  vendor("plans", { secrets: "secret" }),
  vendor("orders", { secrets: "secret", ${isNew ? "tenants: { from: ({ payload }) => payload.shop }" : ""} }),
];
const handlers = sources.map((source) => source.onLatest("thing", {
  name: source.name,
  run: ({ tx, event, entity }) => tx.execute(sql\`
    insert into effects (line) values (\${[event.tenant, entity.id, entity.scope, entity.previousStatus, entity.status].join()})\`),
}));
export default defineConfig({ sources, handlers, leaseMs: ${isNew ? 30_000 : 8000} });`;

test.runIf(hasRelease)(
  "new identities wait for the last old worker, which then cannot come back",
  { timeout: 300_000 },
  async () => {
    const release = buildRelease();
    const stack = await createStack({ config: config(true) });
    const { sql } = stack;
    stack.writeConfig(config(false), "released.config.ts");
    const released = ["--config", "released.config.ts"];
    await sql`create table effects (n serial, line text)`;
    const [oldWorker, ingest, admin] = await Promise.all([
      stack.worker(released, release),
      stack.ingest(),
      stack.admin(),
    ]);

    const effects = async () => (await sql`select line from effects order by n`).map(({ line }) => line);
    const waiting = async () => (await sql`select from hookwell.events where state = 'pending'`).length;
    async function send(source, payload) {
      expect((await ingest.deliver(vendor(source, { secrets: "secret" }), { payload })).status).toBe(200);
    }
    /** Returns the effect that the event has. */
    async function handle(source, payload) {
      const before = (await effects()).length;
      await send(source, payload);
      return until(async () => (await effects())[before]);
    }

    // The old worker goes on with what it understands, and leaves a tenant's event alone.
    await send("orders", { shop: "acme", id: "1001", account: "x", at: 1 });
    expect(await handle("orders", { id: "1001", account: "y", at: 1 })).toBe(",1001,,,y1");
    expect(await handle("plans", { id: "gold", account: "a", at: 2 })).toBe(",gold,,,a2");

    // While the old worker's lease lasts, a new worker names entities as the old one does.
    const worker = await stack.worker();
    await until(async () => (await waiting()) === 1);
    process.kill(oldWorker.pid, "SIGSTOP");
    await sql`update hookwell_private.workers set expires_at = now() + interval '1 hour' where protocol = 1`;
    expect(await handle("plans", { id: "gold", account: "b", at: 3 })).toBe(",gold,,a2,b3");
    expect(await waiting()).toBe(1);
    expect(await apiOf(admin).get("/doctor")).toContainEqual(expect.objectContaining({ check: "upgrade" }));

    // Then the tenant's event is handled, and each account's plan continues from its own state.
    await sql`update hookwell_private.workers set expires_at = now() where protocol = 1`;
    await stack.drained();
    expect((await effects()).at(-1)).toBe("acme,1001,x,,x1");
    for (const account of ["a", "b"]) await send("plans", { id: "gold", account, at: 1 });
    await stack.drained();
    expect(await effects()).toHaveLength(4);
    expect(await handle("plans", { id: "gold", account: "b", at: 4 })).toBe(",gold,b,b3,b4");
    expect(await handle("plans", { id: "gold", account: "a", at: 3 })).toBe(",gold,a,a2,a3");

    // The old worker has outlived its lease. It can neither dispatch nor run, and another cannot start.
    await worker.kill();
    await send("plans", { id: "gold", account: "a", at: 5 });
    await apiOf(admin).change("/replay", { handler: "orders", tenant: "acme", includeDone: true });
    process.kill(oldWorker.pid, "SIGCONT");
    const [restarted, oldIngest] = await Promise.all([
      stack.run(["worker", ...released], release),
      stack.ingest(released, release),
    ]);
    expect([restarted.code, restarted.output]).toEqual([1, expect.stringContaining("lacks a privilege")]);
    expect((await fetch(`${oldIngest.url}/readyz`)).status).toBe(200);
    await until(() => oldWorker.output.includes("42501"));
    await stack.worker();
    await stack.drained();
    expect((await effects()).slice(6).sort()).toEqual([",gold,a,a3,a5", "acme,1001,x,x1,x1"]);
  },
);
