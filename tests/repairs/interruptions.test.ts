// Each test holds a row so that a change stops in its second batch, and then ends the change's process or connection.
import { afterAll, beforeAll, expect, test } from "vitest";
import { KYC } from "../harness/kyc.ts";
import { apiOf, dumpTables } from "../harness/operator.ts";
import { createStack, until } from "../harness/stack.ts";

let stack, survivor, api, stop;
afterAll(() => stop?.());
beforeAll(async () => {
  const config = `${KYC} export default defineConfig({ sources: [kyc] });`;
  stack = await createStack({ config, backend: "postgres", cleanUp: (end) => (stop = end) });
  survivor = await stack.admin();
  api = apiOf(survivor);
});

/** Stores 2,500 dispatched events whose type is the subject's name. */
const store = (subject) => stack.sql`
  with stored as (
    insert into hookwell_private.events (source, key, type, received_at, headers, body)
    select 'kyc', ${subject} || n, ${subject}, now(), '{}', convert_to(${JSON.stringify({ externalUserId: subject })}, 'UTF8')
    from generate_series(1, 2500) n order by n returning id
  )
  insert into hookwell_private.dispatches (event_id, subject) select id, ${subject} from stored`;

const findBlocked = async () =>
  (
    await stack.sql`select pid from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`
  )[0];

/** Confirms a preview, and calls `interrupt` while the change waits for an event's row. Returns the change's id. */
function interrupted({ admin, path, preview, heldKey }, interrupt) {
  return stack.sql.begin(async (tx) => {
    await tx`select from hookwell_private.events where key = ${heldKey} for update`;
    const { body } = await apiOf(admin).call(path, { preview });
    await interrupt(await until(findBlocked), body.id);
    return body.id;
  });
}

test("an erasure whose admin is killed is finished by another replica, with one true receipt", async () => {
  await store("gail");
  const doomed = await stack.admin();
  const { id: preview } = await api.preview("/erase", { subject: "gail" });
  const change = { admin: doomed, path: "/erase", preview, heldKey: "gail1500" };
  const id = await interrupted(change, () => doomed.kill("SIGKILL"));
  const left = await stack.sql`select from hookwell_private.events where type = 'gail' and body is not null`;
  expect(left.length).toBeGreaterThan(0);
  expect(await api.get(`/changes/${id}`)).toMatchObject({ total: 2500, done: 2500 - left.length });

  expect(await api.change("/erase", { preview })).toMatchObject({ id, state: "done", counts: { events: 2500 } });
  expect(await dumpTables(stack.sql)).not.toMatch(/externalUserId|"subject\W+gail/);
});

test("a replay that loses its connection says so, and the console's button finishes it without a repeat", async () => {
  await store("hugo");
  await stack.sql`insert into hookwell_private.handlers (name, source, patterns) values ('ledger', 'kyc', '{hugo}')`;
  const { id: preview } = await api.preview("/replay", { handler: "ledger", includeDone: true });
  const change = { admin: survivor, path: "/replay", preview, heldKey: "hugo1500" };
  const id = await interrupted(change, async ({ pid }, id) => {
    await stack.sql`select pg_terminate_backend(${pid})`;
    await expect.poll(() => api.get(`/changes/${id}`)).toMatchObject({ state: "interrupted", done: 1000 });
  });
  await stack.sql`update hookwell_private.runs set state = 'done', ended_at = now()`;

  expect(await (await survivor.request(`/audit/${id}`)).text()).toContain("Finish it");
  await Promise.all([1, 2].map(() => survivor.request(`/audit/${id}/finish`, { method: "POST" })));
  await expect.poll(() => api.get(`/changes/${id}`)).toMatchObject({ state: "done", counts: { queued: 2500 } });
  expect(
    await stack.sql`select count(*)::int as runs, count(distinct event_id)::int as events from hookwell.runs`,
  ).toEqual([{ runs: 2500, events: 2500 }]);
});
