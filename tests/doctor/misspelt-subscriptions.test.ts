import { stripe } from "hookwell/providers";
import { expect, test } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { createStack } from "../harness/stack.ts";

const config = fixture("doctor/misspelt-subscriptions");

test("doctor warns of a pattern or kind that has never matched, once a similar one has arrived", async () => {
  const stack = await createStack({ config });
  const [ingest, admin] = await Promise.all([stack.ingest(), stack.admin(), stack.worker()]);
  async function deliver(source, type, object) {
    const payload = { id: type, type, created: 1_767_225_600, data: { object: { id: "one", object } } };
    expect(await ingest.deliver(stripe(source, { secrets: "secret" }), { payload })).toMatchObject({ status: 200 });
    await stack.drained();
  }
  async function warnings() {
    const findings = await (await admin.request("/api/v1/doctor")).json();
    return findings
      .filter(({ detail }) => detail.includes("never matched"))
      .map((one) => `${one.level}: ${one.detail}`);
  }

  expect(await warnings()).toEqual([]);
  await deliver("billing", "invoice.paid", "invoice");
  await deliver("other", "invoices.listed", "invoices");
  expect(await warnings()).toEqual([
    'warning: The kind "invoices" of misspelt-kind has never matched, but billing has events for "invoice".',
    'warning: The pattern "invoices.*" of misspelt-prefix has never matched, but billing has events for "invoice.*".',
    'warning: The pattern "invoice.payed" of misspelt-type has never matched, but billing has events for "invoice.paid".',
  ]);

  // A match counts even after many newer events.
  await deliver("billing", "invoice.payed", "invoice");
  await deliver("billing", "invoices.listed", "invoices");
  await stack.sql`
    with newer as (
      insert into hookwell_private.events (source, key, type, received_at)
      select 'billing', 'key' || n, 'invoice.paid', now() from generate_series(1, 10000) n returning id
    )
    insert into hookwell_private.dispatches (event_id, entity_kind) select id, 'invoice' from newer`;
  expect(await warnings()).toEqual([]);
});
