import { env, PermanentError } from "hookwell";
import { createHookwell } from "hookwell/server";
import { signDelivery } from "hookwell/testing";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { KYC, KYC_SECRET, kyc, plainEvent } from "../harness/kyc.ts";
import { refusingOrigin } from "../harness/mock-server.ts";
import { ADMIN_TOKEN, createStack } from "../harness/stack.ts";
import { ROUTING_KEY, SLACK_PATH, startDestinations, WEBHOOK_SECRET } from "./destinations.ts";
import { makeHealthy, openWatchers } from "./watchers.ts";

let stack, stop;
beforeAll(async () => {
  vi.stubEnv("HOOKWELL_LOG_LEVEL", "silent");
  stack = await createStack({ config: "", env: { HOOKWELL_LOG_LEVEL: "info" }, cleanUp: (end) => (stop = end) });
});
afterAll(() => stop?.());
beforeEach(async () => {
  await stack.sql`delete from hookwell_private.turns`;
  await makeHealthy(stack);
});

const configure = (alerts) =>
  stack.writeConfig(`${KYC} export default defineConfig({ sources: [kyc], alerts: ${JSON.stringify(alerts)} });`);

/** Saves the test the time for which a condition must last before it is reported. */
async function noticeEarlier(alerts, options) {
  const earlier = openWatchers(stack, alerts, { count: 1, nowMs: Date.now() - 30_000, ...options });
  await earlier.checkAfter(0);
  await earlier.stopAll();
}

test.each(["admin", "ingest"])("%s alone reports that the workers are gone", async (deployment) => {
  const { options, told } = await startDestinations();
  configure(options);
  await stack.sql`delete from hookwell_private.processes where role = 'worker'`;
  await noticeEarlier(options);
  expect(told()).toEqual([]);
  const running = await stack[deployment]();
  await expect.poll(told).toEqual(["started no_worker"]);
  await running.kill("SIGTERM");
  expect(await running.exited).toBe(0);
});

test("a worker that has never reached Postgres reports that", async ({ skip }) => {
  skip(!stack.redis, "Only Redis can remember that the outage began earlier.");
  const { options, told } = await startDestinations();
  configure(options);
  const databaseUrl = `postgres://hookwell:password@${new URL(await refusingOrigin()).host}/hookwell`;
  await noticeEarlier(options, { databaseUrl });
  const worker = stack.spawn(["worker", "--host", "127.0.0.1", "--ops-port", "0"], { DATABASE_URL: databaseUrl });
  await expect.poll(told).toEqual(["started postgres_unusable"]);
  await worker.kill("SIGTERM");
});

function mountApp(alerts) {
  const handlers = [
    kyc.onEvery("*", {
      name: "crm",
      run({ event }) {
        if (event.type === "bad") throw new PermanentError("MARKER-error");
      },
    }),
  ];
  const queue = stack.redis ? { redisUrl: stack.redis.url } : { queue: "postgres" };
  const settings = { ...queue, databaseUrl: stack.databaseUrl, adminPath: "/admin", adminToken: ADMIN_TOKEN };
  const hookwell = createHookwell({ sources: [kyc], handlers, alerts }, settings);
  onTestFinished(hookwell.stop);
  return {
    ...hookwell,
    async deliver(type, id) {
      const { path, ...request } = signDelivery(kyc, plainEvent(type, id, { passport: "MARKER-payload" }));
      return (await hookwell.fetch(new Request(`http://app.test${path}`, request))).status;
    },
    get: (url) => hookwell.fetch(new Request(url, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } })),
  };
}

test("inside an app, a dead run is reported with no payload, error or secret, while Slack hangs and work goes on", async () => {
  const { options, told, slack, pagerDuty, webhook } = await startDestinations();
  slack.trouble = () => new Promise(() => {});
  const app = mountApp({ ...options, consoleUrl: "http://app.test/admin" });
  await app.startWorker();
  expect(await app.deliver("bad", "MARKER-key")).toBe(200);
  await expect.poll(told).toEqual(["started dead_runs"]);
  await expect.poll(() => slack.requests.length + pagerDuty.messages.length).toBe(2);

  expect(await app.deliver("good", "while-slack-hangs")).toBe(200);
  await stack.drained();
  expect(slack.messages).toEqual([]);

  const said = JSON.stringify([slack.requests[0].body.toString(), pagerDuty.messages[0].payload, webhook.messages]);
  for (const secret of ["MARKER", KYC_SECRET, ROUTING_KEY, WEBHOOK_SECRET, SLACK_PATH])
    expect(said).not.toContain(secret);
  expect((await app.get(webhook.messages[0].data.url)).status).toBe(200);
});

test("a process that lacks an alert's secret still takes deliveries, and doctor says that nobody sends alerts", async () => {
  const app = mountApp({ slack: env("UNSET_SLACK_URL") });
  expect(await app.deliver("good", "without-the-secret")).toBe(200);
  const findings = await (await app.get("http://app.test/admin/api/v1/doctor")).json();
  expect(findings.filter(({ check }) => check === "alerts")).toMatchObject([{ code: "alerts_unsent" }]);
});

test("`alerts test` sends to each destination, and names one that refuses without showing its URL", async () => {
  const { options, told, counts, slack } = await startDestinations();
  configure(options);
  expect((await stack.run(["alerts", "test"])).code).toBe(0);
  expect([told(), counts()]).toEqual([["test test"], [1, 1, 1]]);

  slack.trouble = () => ({ status: 410, body: "channel_is_archived" });
  const { code, output } = await stack.run(["alerts", "test"]);
  expect(code).toBe(1);
  expect(output).toContain("slack answered 410.");
  expect(output).toContain("webhook accepted the test alert.");
  expect(output).not.toContain(SLACK_PATH);
});
