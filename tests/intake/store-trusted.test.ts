import { closeDatabase, openDatabase } from "@hookwell/db";
import { storeTrusted } from "@hookwell/intake";
import { toden } from "hookwell/providers";
import { afterAll, expect, test } from "vitest";
import { createStack } from "../harness/stack.ts";
import { NO_KEYS } from "../harness/store.ts";

const stack = await createStack({ config: "", backend: "postgres", cleanUp: afterAll });
const sql = openDatabase(stack.databaseUrl, { name: "test", connections: 1, timeoutSeconds: 60 });
afterAll(() => closeDatabase(sql));

const event = (key, more) => ({ key, type: "t", digest: null, body: Buffer.from("{}"), headers: {}, ...more });
const stored = (source) => stack.sql`
  select key, origin, key_tenant, received_at, exists (select from hookwell_private.inbox where event_id = e.id) as waits
  from hookwell_private.events e where source = ${source.name} order by id`;

test("trusted events keep their origin and arrival time, and their keys are unique per tenant", async () => {
  const source = toden("own", { tenants: { secrets: () => "s" } });
  const events = [event("k", { tenant: "a", receivedAtMs: 5000 }), event("k", { tenant: "b" })];
  expect(await storeTrusted(sql, NO_KEYS, source, "import", events)).toEqual([expect.any(String), expect.any(String)]);
  expect(await storeTrusted(sql, NO_KEYS, source, "catch_up", events)).toEqual([null, null]);
  expect(await stored(source)).toMatchObject([
    { origin: "import", key_tenant: "a", received_at: new Date(5000), waits: true },
    { origin: "import", key_tenant: "b", waits: true },
  ]);
});
