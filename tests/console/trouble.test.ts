import { toden } from "hookwell/providers";
import { expect, test } from "vitest";
import { useSite } from "../repairs/site.ts";

const site = useSite();

test("the overview opens with a backlog and a silent source, each with its link", async () => {
  await site.sql`insert into hookwell_private.handlers (name, source, patterns) values ('crm', 'kyc', '{*}')`;
  await site.sql`insert into hookwell_private.runs (event_id, handler, due_at) values (1, 'crm', now() - interval '3 minutes')`;
  await site.sql`insert into hookwell_private.secret_matches values ('kyc', 'secret', now() - interval '2 days')`;
  await site.sql`
    insert into hookwell_private.processes (id, role, host, format, expires_at, serves)
    values (gen_random_uuid(), 'worker', 'w', 3, now() + '1 hour', '{crm}')`;
  const { request } = site.open({ sources: [toden("kyc", { secrets: "s" })] });
  const [firstPanel] = /<section.*?<\/section>/s.exec(await (await request("/")).text());
  expect(firstPanel).toMatch(/Needs attention.*crm has 1 run waiting.*href="handlers#handler-crm"/s);
  expect(firstPanel).toMatch(/no authentic delivery for .*href="events\?source=kyc"/s);
});

test("a tenant's connection is not called well while ingest and the workers are stopped", async () => {
  await site.sql`delete from hookwell_private.processes where role = 'worker'`;
  const { api } = site.open({ sources: [toden("shops", { tenants: { secrets: () => "s" } })] });
  const codes = async () => (await api.get("/tenant", { id: "acme" })).findings.map(({ code }) => code);
  expect(await codes()).toContain("no_worker");
  await site.sql`update hookwell_private.processes set on_demand = false where role = 'ingest'`;
  expect(await codes()).toContain("no_ingest");
});
