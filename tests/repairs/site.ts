// One database for a file's tests, and any number of Hookwells on it in this process. Each is an ingest and an admin
// replica, and may have a config of its own, as after a deploy.
import { createHookwell } from "hookwell/server";
import { signDelivery } from "hookwell/testing";
import { afterAll, beforeAll, onTestFinished, vi } from "vitest";
import { apiOf } from "../harness/operator.ts";
import { ADMIN_TOKEN, createStack, until } from "../harness/stack.ts";

export function useSite() {
  let stack, stop;
  const sources = new Map();
  afterAll(() => {
    vi.unstubAllEnvs();
    return stop?.();
  });
  beforeAll(async () => {
    vi.stubEnv("HOOKWELL_LOG_LEVEL", "silent");
    stack = await createStack({ config: "", backend: "postgres", cleanUp: (end) => (stop = end) });
  });

  /** Ingest starts with the first delivery, and a worker with `startWorker`. All end with the test. */
  function open(config) {
    const servers = { databaseUrl: stack.databaseUrl, queue: "postgres" };
    // The sources of earlier tests stay in the config, or a new one would look like a rename of them.
    for (const source of config.sources) sources.set(source.name, source);
    const hookwell = createHookwell(
      { ...config, sources: [...sources.values()] },
      { ...servers, adminPath: "/admin", adminToken: ADMIN_TOKEN },
    );
    onTestFinished(() => hookwell.stop());
    // On a busy machine, a part that starts on demand may answer its first request with 503.
    const send = ({ path, ...init }) =>
      until(async () => {
        const reply = await hookwell.fetch(new Request(`http://localhost${path}`, init));
        return !(await reply.clone().text()).includes("cannot start") && reply;
      });
    const request = (path, init = {}) =>
      send({ ...init, path: `/admin${path}`, headers: { authorization: `Bearer ${ADMIN_TOKEN}`, ...init.headers } });
    const api = apiOf({ request });
    const [source] = config.sources;

    /** Returns the replies' statuses, such as "accepted". */
    async function deliver(...drafts) {
      const replies = [];
      for (const draft of drafts) replies.push(await (await send(signDelivery(source, draft))).json());
      return replies.map(({ status }) => status);
    }

    /** Delivers with a secret that this ingest lacks, and waits until the rejections are kept. */
    async function refuse(...drafts) {
      const kept = async () => (await api.get("/rejections", { source: source.name })).kept;
      const before = await kept();
      await deliver(...drafts.map((draft) => ({ ...draft, secrets: "new" })));
      await until(async () => (await kept()) === before + drafts.length);
    }

    const dispatched = () =>
      until(
        async () => (await stack.sql`select from hookwell_private.inbox where source = ${source.name}`).length === 0,
      );

    return { ...hookwell, request, api, deliver, refuse, dispatched };
  }

  return {
    open,
    sql: (...query) => stack.sql(...query),
    begin: (work) => stack.sql.begin(work),
    /** A handler's runs, as an object of counts by state. */
    async runStates(handler) {
      const rows =
        await stack.sql`select state, count(*)::int from hookwell.runs where handler = ${handler} group by 1`;
      return Object.fromEntries(rows.map(({ state, count }) => [state, count]));
    },
  };
}
