// Content that does not come from a delivery: the vendor's API and its errors, an import, and errors that quote a payload.
import { sql } from "hookwell";
import { stripe, toden } from "hookwell/providers";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { startInProcess } from "../harness/in-process.ts";
import { statusUpdate } from "../harness/kyc.ts";
import { startMockServer } from "../harness/mock-server.ts";
import { until } from "../harness/stack.ts";
import { markersInBackup } from "./backup.ts";
import { newKey } from "./site.ts";

const json = (value) => ({ status: 200, body: JSON.stringify(value) });

test("a backup holds nothing of a catch-up, a refresh or an import, nor of their errors", async () => {
  let isListBroken = false;
  const vendor = await startMockServer(({ url }) => {
    if (url.endsWith("/answered")) return json({ status: "declined", reason: "MARKER-refreshed" });
    if (url.endsWith("/garbled")) return { status: 200, body: "MARKER-not-json" };
    if (isListBroken) return { status: 400, body: "MARKER-refusal" };
    const created = Number(new URLSearchParams(url).get("created[lte]"));
    return json({ data: [{ id: "evt_1", type: "ping", created, data: { object: { name: "MARKER-listed" } } }] });
  });
  const api = { key: "MARKER-api-key", baseUrl: vendor.url };
  const refresh = { kind: "verification", statuses: ["processing"], afterMs: 100 };
  const kyc = toden("kyc", { secrets: "MARKER-secret", api, refresh });
  const billing = stripe("billing", { secrets: "MARKER-secret", api, catchUp: { everyMs: 100, types: ["ping"] } });
  const handlers = [
    billing.onEvery("ping", {
      name: "postgres-error",
      retry: { attempts: 1 },
      run: ({ event, tx }) => tx.execute(sql`select ${event.payload.data.object.name}::text::int`),
    }),
    billing.onEvery("ping", {
      name: "schema-error",
      schema: z.any().refine(() => false, { error: ({ input }) => input.data.object.name }),
      run() {},
    }),
  ];
  const config = { sources: [kyc, billing], handlers, encryption: { keys: [newKey()] } };
  const app = await startInProcess(config, onTestFinished);
  const has = async (query) => (await query).length > 0;

  const changedAt = new Date(Date.now() - 60_000).toISOString();
  for (const id of ["answered", "garbled"]) await app.deliver(kyc, statusUpdate(id, "processing", changedAt));
  await until(() => has(app.sql`select from hookwell.events where origin = 'catch_up' and state = 'dead'`));
  isListBroken = true;
  const imported = { source: "kyc", key: "imported", type: "ping", receivedAt: changedAt, body: "MARKER-imported" };
  const request = { method: "POST", headers: { "content-type": "application/x-ndjson" } };
  const body = JSON.stringify({ ...imported, headers: { "x-a": "MARKER-header" } });
  for (const path of ["import/preview", "import"]) await app.request(`/api/v1/events/${path}`, { ...request, body });
  await until(() => has(app.sql`select from hookwell.events where origin = 'refresh'`));
  await until(() => has(app.sql`select from hookwell_private.catch_ups where problem is not null`));
  await until(() => has(app.sql`select from hookwell_private.refresh_pauses where problem is not null`));

  const exported = await (await app.request("/api/v1/events/export")).text();
  for (const kind of ["refreshed", "listed", "imported", "header"]) expect(exported).toContain(`MARKER-${kind}`);
  const errors = (await app.api.event("evt_1")).runs.map(({ error }) => error);
  expect(errors).toEqual(Array(2).fill(expect.stringContaining("MARKER-listed")));
  expect(await markersInBackup(app.stack, ["MARKER-", "postgres-error"])).toEqual(["postgres-error"]);
});
