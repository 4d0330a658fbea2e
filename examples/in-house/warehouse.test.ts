import { createHmac } from "node:crypto";
import { sql } from "hookwell";
import { signDelivery, startPipeline } from "hookwell/testing";
import { expect, onTestFinished, test } from "vitest";
import config, { parcels } from "./hookwell.config.ts";

test("the provider signs as the warehouse does", () => {
  const { headers } = signDelivery(parcels, { body: "{}", secrets: "secret", at: new Date(1_767_225_600_000) });
  expect(headers).toMatchObject({
    "x-warehouse-time": "1767225600",
    "x-warehouse-signature": createHmac("sha256", "secret").update("1767225600.{}").digest("hex"),
  });
});

test("parcels are verified, deduplicated and ordered with no handler", async () => {
  const { db, deliver, drain, stop } = await startPipeline(config);
  onTestFinished(stop);
  const moved = (id: string, state: string, at: string) => ({
    payload: { id, kind: "parcel.moved", parcel: "p_7", state, at },
  });
  const shipped = moved("2", "shipped", "2026-01-01T11:00Z");

  expect(await deliver(parcels, { ...shipped, secrets: "wrong" })).toMatchObject({ status: 401 });
  expect(await deliver(parcels, shipped)).toMatchObject({ body: { status: "accepted" } });
  expect(await deliver(parcels, shipped)).toMatchObject({ body: { status: "duplicate" } });
  await deliver(parcels, moved("1", "packed", "2026-01-01T10:00Z"));
  await drain();
  expect(await db.execute(sql`select id, status from hookwell.entities`)).toEqual([{ id: "p_7", status: "shipped" }]);
});
