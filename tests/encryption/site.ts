// One database, and pipelines in this process that each have their own keys.
import { randomBytes } from "node:crypto";
import { defineConfig, defineProvider, hmac, PermanentError } from "hookwell";
import { twilio } from "hookwell/providers";
import { createHookwell } from "hookwell/server";
import { signDelivery } from "hookwell/testing";
import { onTestFinished, vi } from "vitest";
import { kyc, plainEvent } from "../harness/kyc.ts";
import { apiOf } from "../harness/operator.ts";
import { ADMIN_TOKEN, createStack, until } from "../harness/stack.ts";
import { markersInBackup } from "./backup.ts";

export const newKey = () => randomBytes(32).toString("base64");

const batches = defineProvider({
  name: "batches",
  signature: hmac({ algorithm: "sha256", encoding: "hex", header: "x-signature" }),
  split: ({ payload }) => payload,
  key: ({ payload }) => payload.id,
  type: ({ payload }) => payload.type,
})("batches", { secrets: "secret" });

/** Its signature covers the URL, so a rejection keeps the query. */
const sms = (secrets) => twilio("sms", { secrets, publicUrl: "https://example.com/webhooks/sms" });

/** What `storeMarkers` leaves in each kind of content. */
export const MARKERS = ["body", "header", "error", "batch", "shared", "refused", "sender", "query"].map(
  (kind) => `MARKER-${kind}`,
);

export async function createSite(backend = "postgres") {
  vi.stubEnv("HOOKWELL_LOG_LEVEL", "silent");
  const stack = await createStack({ config: "", backend });

  /** What the handlers were given. */
  const seen = [];
  const note = (handler, { key, payload, headers }) => seen.push({ handler, key, payload, headers });
  const handlers = [
    kyc.onEvery("*", { name: "every", retry: { attempts: 1 }, run: ({ event }) => note("every", event) }),
    kyc.onLatest("verification", { name: "latest", run: ({ event }) => note("latest", event) }),
    kyc.onEvery("fails", {
      name: "fails",
      retry: { delayMs: 0 },
      run({ attempt }) {
        throw new (attempt === 1 ? Error : PermanentError)(`MARKER-error ${attempt}`);
      },
    }),
    batches.onEvery("handled", {
      name: "batch",
      runBatch: ({ runs }) => runs.map(({ event }) => note("batch", event)),
    }),
  ];

  /** Ingest and admin, with encryption unless `keys` is undefined. Call `startWorker` for a worker. */
  function open(keys, source = kyc, ownHandlers = handlers) {
    const sources = [source, batches, sms("secret")];
    const config = defineConfig({ sources, handlers: ownHandlers, encryption: keys && { keys } });
    const servers = { databaseUrl: stack.databaseUrl, queue: backend, redisUrl: stack.redis?.url };
    const hookwell = createHookwell(config, { ...servers, adminPath: "/admin", adminToken: ADMIN_TOKEN });
    onTestFinished(() => hookwell.stop());
    const send = ({ path, ...init }) => hookwell.fetch(new Request(`http://localhost${path}`, init));
    const request = (path, init = {}) =>
      send({ ...init, path: `/admin${path}`, headers: { authorization: `Bearer ${ADMIN_TOKEN}`, ...init.headers } });
    async function deliver(draft, source = kyc, query = "") {
      const signed = signDelivery(source, draft);
      return (await send({ ...signed, path: signed.path + query })).status;
    }
    const api = apiOf({ request });
    const findings = async () => (await api.get("/doctor")).filter(({ check }) => check === "encryption");
    return { ...hookwell, deliver, request, api, findings };
  }

  /** Stores an event that fails, a batch that shares its headers, and a rejection. A worker must be running. */
  async function storeMarkers(app) {
    await app.deliver({
      ...plainEvent("fails", "marked", { name: "MARKER-body" }),
      headers: { "x-a": "MARKER-header" },
    });
    const items = Array.from({ length: 100 }, (_, n) => ({ id: `b${n}`, type: n || "handled", name: "MARKER-batch" }));
    await app.deliver({ payload: items, headers: { "x-a": "MARKER-shared".padEnd(12_000, ".") } }, batches);
    const refused = { payload: { Body: "MARKER-refused" }, headers: { "x-a": "MARKER-sender" } };
    await app.deliver(refused, sms("wrong"), "?a=MARKER-query");
    await until(async () => (await app.api.get("/rejections")).items.length > 0);
    await stack.drained();
  }

  const markersInDump = () => markersInBackup(stack, MARKERS);
  return { ...stack, seen, open, storeMarkers, markersInDump };
}
