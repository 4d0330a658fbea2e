import { github, toden } from "hookwell/providers";
import { runHandler } from "hookwell/testing";
import { expect, test } from "vitest";
import { statusUpdate } from "../harness/kyc.ts";

const rule = { kind: "verification", statuses: ["processing"], afterMs: 1000 };
const kycWith = (refresh, rest) => toden("kyc", { secrets: "s", api: { key: "k" }, refresh, ...rest });

test.each([
  [() => kycWith(rule, { api: undefined }), "Add api: { key }"],
  [() => kycWith({ ...rule, kind: "verifications" }), "has only verification"],
  [() => kycWith({ ...rule, statuses: [] }), "refresh.statuses must name at least one status"],
  [() => kycWith([rule, { ...rule, afterMs: "1h" }]), "refresh[1].afterMs must be"],
  [() => kycWith([rule, rule]), 'two rules for the status "processing"'],
  [() => github("repo", { secrets: "s", refresh: rule }), "github has no fetchCurrent"],
])("a refresh option that could never work stops start-up: %#", (make, message) => {
  expect(make).toThrow(message);
});

test("runHandler gives a handler a refresh", async () => {
  const handler = kycWith(rule).onLatest("verification", {
    name: "latest",
    run: ({ event, entity }) => ({ event, entity }),
  });
  const draft = statusUpdate("v1", "processing", "2026-01-01T00:00:00Z");
  expect(await runHandler(handler, { ...draft, refreshed: { status: "approved" } })).toMatchObject({
    event: { type: "hookwell.refreshed", origin: "refresh", payload: { status: "approved" } },
    entity: { id: "v1", status: "approved" },
  });
  await expect(runHandler(handler, { ...draft, refreshed: { status: "processing" } })).rejects.toThrow(
    "would not be stored",
  );
});
