import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { statusUpdate } from "../harness/kyc.ts";
import { secretOf, startTenantStack } from "./tenant-stack.ts";

let world, stop;
beforeAll(async () => {
  world = await startTenantStack({
    config: "isolation",
    roles: ["ingest", "worker", "admin"],
    cleanUp: (end) => (stop = end),
  });
});
afterAll(() => stop?.());

// So few values that tenants keep sending the same keys, bodies, entity ids and subjects as each other.
const tenantIndex = fc.nat(2);
const event = fc.nat(5);
const step = fc.oneof(
  { weight: 8, arbitrary: fc.record({ kind: fc.constant("send"), to: tenantIndex, event }) },
  { weight: 2, arbitrary: fc.record({ kind: fc.constant("forge"), to: tenantIndex, event, shift: fc.nat(1) }) },
  { weight: 1, arbitrary: fc.record({ kind: fc.constant("seed"), to: tenantIndex, event }) },
);
const repair = fc.record({ kind: fc.constantFrom("erase", "replay"), to: tenantIndex, entity: fc.nat(1) });

const draftOf = (n) => statusUpdate(`v${n % 2}`, `status ${n}`, `2026-01-01T10:00:0${n}Z`, { id: `evt_${n}` });

/** What one tenant would have if no other tenant existed. */
function expectedAlone(steps, { kind, entity } = {}) {
  const firsts = steps.filter((one, at) => steps.findIndex((other) => other.event === one.event) === at);
  const stored = firsts.filter((one) => one.kind === "send").map((one) => one.event);
  stored.sort();
  const isErased = (n) => kind === "erase" && n % 2 === entity;
  const newest = [0, 1].flatMap((parity) => stored.findLast((n) => n % 2 === parity) ?? []);
  const replayed = kind === "replay" ? stored.filter((n) => n % 2 === entity) : [];
  return {
    bodies: stored.filter((n) => !isErased(n)).map((n) => `evt_${n}`),
    effects: [...stored, ...replayed].sort().map((n) => `evt_${n}`),
    entities: newest.map((n) => [`v${n % 2}`, isErased(n) ? null : `status ${n}`]),
    handled: newest.map((n) => [`v${n % 2}`, `status ${n}`]),
  };
}

async function observe(tenant) {
  const { sql } = world;
  const [bodies, effects, entities, handled] = await Promise.all([
    sql`select key from hookwell.events where tenant = ${tenant} and body is not null order by key`.values(),
    sql`select key from effects where tenant = ${tenant} and handler = 'every' order by key`.values(),
    sql`select id, status from hookwell.entities where tenant = ${tenant} order by id`.values(),
    sql`
      select distinct on (entity) entity, status from effects
      where tenant = ${tenant} and handler = 'latest' order by entity, n desc`.values(),
  ]);
  return { bodies: bodies.flat(), effects: effects.flat(), entities: [...entities], handled: [...handled] };
}

test("whatever other tenants send, and whatever is done to them, each ends as it would alone", async () => {
  const { api, stack, send, signUp } = world;
  let round = 0;

  async function play(steps, last) {
    // One id is a prefix of another, and two differ only in letter case.
    const tenants = ["acme", "acme.eu", "ACME"].map((name) => `${round}-${name}`);
    round++;
    for (const tenant of tenants) signUp(tenant);
    const known = new Set();
    for (const { kind, to, event, shift } of steps) {
      const tenant = tenants[to];
      if (kind === "forge") {
        const forged = await send(tenant, { ...draftOf(event), secrets: secretOf(tenants[(to + 1 + shift) % 3]) });
        expect(forged).toMatchObject({ status: 401, body: { code: "signature_mismatch" } });
        continue;
      }
      const isNew = !known.has(`${to} ${event}`);
      known.add(`${to} ${event}`);
      // Seeding cancels the runs of a stored event that have not ended, and the model expects their effects.
      if (kind === "seed" && !isNew) await stack.drained();
      if (kind === "seed") await api.change("/events/seed", { source: "kyc", tenant, keys: [`evt_${event}`] });
      else expect((await send(tenant, draftOf(event))).body.status).toBe(isNew ? "accepted" : "duplicate");
    }
    await stack.drained();

    const tenant = tenants[last.to];
    if (last.kind === "erase") await api.change("/erase", { tenant, subject: `user_v${last.entity}` });
    else await api.change("/replay", { handler: "every", tenant, entity: `v${last.entity}`, includeDone: true });
    await stack.drained();

    for (const [index, one] of tenants.entries()) {
      const own = steps.filter(({ kind, to }) => to === index && kind !== "forge");
      expect(await observe(one), one).toEqual(expectedAlone(own, index === last.to ? last : undefined));
    }
  }

  const steps = fc.array(step, { minLength: 12, maxLength: 24 });
  await fc.assert(fc.asyncProperty(steps, repair, play), { seed: 13, numRuns: 10, endOnFailure: true });
});
