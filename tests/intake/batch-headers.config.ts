import { defineConfig, defineProvider, hmac, sql } from "hookwell";

export const batches = defineProvider({
  name: "batches",
  signature: hmac({ algorithm: "sha256", encoding: "hex", header: "x-signature" }),
  split: ({ payload }) => payload,
  key: ({ payload }) => payload.id,
  type: ({ payload }) => payload.type,
  subject: ({ payload }) => payload.user,
  entity: ({ payload, headers }) =>
    payload.thing && { kind: "thing", id: payload.thing, status: headers["x-long"]?.length, changedAt: 1 },
})("batches", { secrets: "s" });
const record = batches.onEvery("handled", {
  name: "record",
  run: ({ event, tx }) =>
    tx.execute(sql`insert into effects (key, status, note)
        values (${event.key}, ${event.headers["x-short"]}, ${event.headers["x-long"] ?? null})`),
});

export default defineConfig({ sources: [batches], handlers: [record] });
