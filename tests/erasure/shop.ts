import { defineProvider, hmac } from "hookwell";
import { signDelivery } from "hookwell/testing";
import { onTestFinished } from "vitest";
import { startInProcess } from "../harness/in-process.ts";
import { until } from "../harness/stack.ts";
import { tracesInDump } from "./traces.ts";

export const shop = defineProvider({
  name: "shop",
  signature: hmac({ algorithm: "sha256", encoding: "hex", header: "x-signature" }),
  split: ({ payload }) => payload.batch,
  key: ({ payload }) => payload.id,
  type: () => "order.updated",
  entity: ({ payload: { order, status = "paid", minute = 5 } }) =>
    order && { kind: "order", id: order, status, changedAt: minute && `2026-01-01T10:0${minute}:00Z` },
  subject: ({ payload }) => payload.who,
});

export const order = (id, who, rest) => ({ payload: { id, who, ...rest } });

export const ENCRYPTED = { encryption: { keys: [Buffer.alloc(32, 7).toString("base64")] } };

/** A Hookwell with a worker, on a database of its own. */
export async function start(config) {
  const app = await startInProcess(config, onTestFinished);
  const rejections = async () => (await app.sql`select from hookwell_private.rejections`).length;
  return {
    ...app,
    traces: (...markers) => tracesInDump(app.stack, markers),
    /** Delivers, and waits until the handlers are done. Returns the replies' statuses. */
    async send(source, ...drafts) {
      const statuses = [];
      for (const draft of drafts) statuses.push(await app.deliver(source, draft));
      await app.drained();
      return statuses;
    },
    /** Delivers with the secret `new`, and waits until the rejections are kept. */
    async refuse(source, ...drafts) {
      const before = await rejections();
      for (const draft of drafts) {
        const { path, ...init } = signDelivery(source, { ...draft, secrets: "new" });
        await until(
          async () => (await app.hookwell.fetch(new Request(`http://localhost${path}`, init))).status === 401,
        );
      }
      await until(async () => (await rejections()) === before + drafts.length);
    },
    withBodies: async () =>
      (await app.sql`select key from hookwell_private.events where body is not null order by key`).map(
        ({ key }) => key,
      ),
    exported: async (query = {}) => (await app.request(`/api/v1/events/export?${new URLSearchParams(query)}`)).text(),
    async import(body) {
      const headers = { "content-type": "application/x-ndjson" };
      return (await app.request("/api/v1/events/import?runHandlers=true", { method: "POST", headers, body })).json();
    },
  };
}

/** The notes of a receipt that say what remains. */
export const remaining = ({ notes }) => notes.filter((note) => /^(Not |Searched only)/.test(note));
