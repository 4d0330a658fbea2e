import { defineProvider, hmac } from "hookwell";
import { createHookwell } from "hookwell/server";
import { signDelivery } from "hookwell/testing";
import { onTestFinished, vi } from "vitest";
import { apiOf } from "../harness/operator.ts";
import { ADMIN_TOKEN, createStack, until } from "../harness/stack.ts";

export const at = (second) => new Date(Date.UTC(2026, 0, 1, 10, 0, second)).toISOString();

const signature = hmac({ algorithm: "sha256", encoding: "hex", header: "x-signature" });

/** A source of a provider that reads `key` and `type` from the payload, unless `parts` say otherwise. */
export function shop(name, options = {}, parts = {}) {
  const read = { key: ({ payload }) => payload.key, type: ({ payload }) => payload.type ?? "order.updated" };
  return defineProvider({ name: "shop", signature, ...read, ...parts })(name, { secrets: "s", ...options });
}

export const readOrder = ({ payload: { id, status, second } }) => ({
  kind: "order",
  id,
  status,
  changedAt: at(second),
});

export const order = (id, status, second, more) => ({ key: `${id} ${status}`, id, status, second, ...more });

/** One database, to which a test deploys configs. Each deploy is a Hookwell of its own in this process. */
export async function openSite({ redisUrl, ...settings } = {}) {
  vi.stubEnv("HOOKWELL_LOG_LEVEL", "silent");
  const stack = await createStack({ config: "", ...settings });
  const { sql, databaseUrl } = stack;
  const queue = (redisUrl ?? stack.redis) ? { redisUrl: redisUrl ?? stack.redis.url } : { queue: "postgres" };
  const calls = [];

  async function deploy(config, { withWorker = true, only } = {}) {
    const hookwell = createHookwell(config, { ...queue, databaseUrl, adminPath: "/admin", adminToken: ADMIN_TOKEN });
    onTestFinished(hookwell.stop);
    if (withWorker) await hookwell.startWorker({ only });
    const fetch = (path, init) => hookwell.fetch(new Request(`http://localhost${path}`, init));
    const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
    const api = apiOf({
      request: (path, init) => fetch(`/admin${path}`, { ...init, headers: { ...headers, ...init?.headers } }),
    });
    return {
      api,
      fetch,
      stop: hookwell.stop,
      /** Returns each reply's `status`, or its HTTP status if that is not 200. */
      async send(source, ...payloads) {
        const replies = [];
        for (const payload of payloads) {
          const { path, ...init } = signDelivery(source, { payload });
          const reply = await fetch(path, init);
          replies.push(reply.ok ? (await reply.json()).status : reply.status);
        }
        return replies;
      },
      findings: async (code) => (await api.get("/doctor")).filter((finding) => finding.code === code),
    };
  }

  return {
    stack,
    sql,
    deploy,
    drained: stack.drained,
    /** A handler's options. `seen(label)` then lists the keys that it was given. */
    recording: (name, label = name) => ({ name, run: (context) => void calls.push({ label, ...context }) }),
    calls,
    seen: (label) => calls.filter((call) => call.label === label).map(({ event }) => event.key),
    entities: async () =>
      (await sql`select concat_ws(' ', tenant, scope, id, status) from hookwell.entities order by 1`.values()).flat(),
    setPaused: (paused) => sql`update hookwell_private.handlers set paused = ${paused}`,
    dispatched: () => until(async () => (await sql`select from hookwell_private.inbox`).length === 0),
  };
}
