import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { toden } from "hookwell/providers";
import { fixture } from "../harness/fixture.ts";
import { apiOf } from "../harness/operator.ts";
import { createStack } from "../harness/stack.ts";

/** The sources for signing. The config declares the same ones. */
export const kyc = toden("kyc", { tenants: { secrets: () => undefined } });
export const shared = toden("shared", { secrets: "one-for-all", tenants: { from: ({ payload }) => payload.account } });

export const secretOf = (tenant) => `secret of ${tenant}`;

/** Starts the named processes on one export of tenants.config.ts. `signUp` adds or changes a customer, as the app would. */
export async function startTenantStack({ config, roles, cleanUp }) {
  const stack = await createStack({ config: fixture("tenants/tenants", config), cleanUp });
  const file = join(stack.directory, "customers.json");
  const customers = new Map();
  function save(text = JSON.stringify([...customers])) {
    writeFileSync(`${file}.new`, text);
    renameSync(`${file}.new`, file);
  }
  save();
  await stack.sql`create table effects (n serial, handler text, tenant text, key text, entity text, status text, note text)`;
  const started = Object.fromEntries(await Promise.all(roles.map(async (role) => [role, await stack[role]()])));
  return {
    stack,
    sql: stack.sql,
    ...started,
    api: started.admin && apiOf(started.admin),
    signUp(tenant, customer = { secrets: secretOf(tenant) }) {
      customers.set(tenant, customer);
      save();
    },
    breakLookup: () => save("the database is down"),
    repairLookup: () => save(),
    /** Signs with the tenant's first secret unless the draft has `secrets`. */
    send: (tenant, draft) => started.ingest.deliver(kyc, { tenant, secrets: secretOf(tenant), ...draft }),
  };
}
