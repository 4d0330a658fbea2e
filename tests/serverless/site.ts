import { defineConfig, sql } from "hookwell";
import { createHookwell } from "hookwell/server";
import { signDelivery } from "hookwell/testing";
import { expect, onTestFinished, vi } from "vitest";
import { createEffects, kyc, plainEvent } from "../harness/kyc.ts";
import { apiOf } from "../harness/operator.ts";
import { ADMIN_TOKEN, createStack } from "../harness/stack.ts";

export const NOTHING = { dispatched: 0, done: 0, failed: 0, remaining: 0 };

export const write = (tx, handler, key) =>
  tx.execute(sql`insert into effects (handler, key) values (${handler}, ${key})`);

/** A database with no Redis and no worker. `launch` gives an instance of the app, as a serverless host would. */
export async function createSite(options = {}) {
  vi.stubEnv("HOOKWELL_LOG_LEVEL", "silent");
  for (const name of ["REDIS_URL", "HOOKWELL_QUEUE"]) vi.stubEnv(name, undefined);
  onTestFinished(() => vi.unstubAllEnvs());
  const stack = await createStack({ config: "", backend: "none", ...options });
  await createEffects(stack.sql);

  function launch(config, databaseUrl = stack.databaseUrl) {
    const settings = { databaseUrl, adminPath: "/admin", adminToken: ADMIN_TOKEN };
    const hookwell = createHookwell(defineConfig({ sources: [kyc], ...config }), settings);
    onTestFinished(hookwell.stop);
    const send = (path, init) => hookwell.fetch(new Request(`http://localhost${path}`, init));
    const request = (path, init = {}) =>
      send(`/admin${path}`, { ...init, headers: { authorization: `Bearer ${ADMIN_TOKEN}`, ...init.headers } });
    async function post(draft, source = kyc) {
      const { path, ...init } = signDelivery(source, draft);
      return (await send(path, init)).status;
    }
    const api = apiOf({ request });
    return {
      ...hookwell,
      api,
      post,
      deliver: async (draft, source) => expect(await post(draft, source)).toBe(200),
      async ping(...keys) {
        for (const key of keys) expect(await post({ ...plainEvent("ping", key), id: key })).toBe(200);
      },
      trouble: async () => (await api.get("/doctor")).filter(({ level }) => level !== "ok"),
    };
  }

  const effects = async () =>
    (await stack.sql`select handler || ' ' || key as effect from effects order by 1`).map(({ effect }) => effect);
  const runs = () => stack.sql`select state, attempts from hookwell.runs order by id`;
  return { ...stack, launch, effects, runs };
}
