import { checkAlerts } from "@hookwell/alerts";
import { databaseOn } from "@hookwell/db";
import { toden } from "hookwell/providers";
import { createHookwell } from "hookwell/server";
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { kyc } from "../harness/kyc.ts";
import { ADMIN_TOKEN, createStack } from "../harness/stack.ts";
import { CONSOLE_URL, startDestinations } from "./destinations.ts";
import { addDeadRun, MINUTE, makeHealthy, openWatchers } from "./watchers.ts";

let stack, admin, stop;
beforeAll(async () => {
  stack = await createStack({ config: "", backend: "postgres", cleanUp: (end) => (stop = end) });
  vi.stubEnv("HOOKWELL_LOG_LEVEL", "silent");
  const options = {
    databaseUrl: stack.databaseUrl,
    queue: "postgres",
    adminPath: "/hookwell",
    adminToken: ADMIN_TOKEN,
  };
  admin = createHookwell({ sources: [kyc] }, options);
  // Admin records an ingest of its own when it starts, so that must be over before a test sets the scene.
  await openPage(CONSOLE_URL);
});
afterAll(async () => {
  await admin?.stop();
  await stop?.();
});
beforeEach(async () => {
  await stack.sql`delete from hookwell_private.turns`;
  await makeHealthy(stack);
});

const openPage = (url) => admin.fetch(new Request(url, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } }));

const refreshed = toden("kyc", {
  secrets: "secret",
  api: { key: "key" },
  refresh: { kind: "verification", statuses: ["processing"], afterMs: MINUTE },
});

async function startWatching(extra = {}) {
  const destinations = await startDestinations();
  return { ...destinations, ...openWatchers(stack, { ...destinations.options, ...extra }, { sources: [refreshed] }) };
}

const overdueRun = (age) =>
  `insert into hookwell_private.runs (event_id, handler, due_at) values (1, 'crm', now() - interval '${age}')`;
const rejections = (count) => `
  insert into hookwell_private.rejections (received_at, source, code, detail, retryable, bytes, method, query, headers)
  select now(), 'kyc', 'signature_mismatch', '', true, 0, 'POST', '', '{}' from generate_series(1, ${count})`;
const lastDelivery = (age) =>
  `insert into hookwell_private.secret_matches values ('kyc', 'secret', now() - interval '${age}')`;

const CAUSES = {
  dead_runs: "insert into hookwell_private.runs (event_id, handler, state) values (1, 'crm', 'dead')",
  handler_failing: `
    with failed as (
      insert into hookwell_private.runs (event_id, handler, attempts, due_at) values (1, 'crm', 1, now() + '1 hour') returning id
    )
    insert into hookwell_private.failure_trends (handler, failing_since, failure_lead, failed_runs)
    select 'crm', now() - interval '6 minutes', 1, jsonb_agg(jsonb_build_object('runId', id::text, 'attempt', 1, 'kind', 'Error')) from failed`,
  handler_backlog: overdueRun("6 minutes"),
  dispatch_backlog:
    "insert into hookwell_private.inbox (event_id, bytes, source, stored_at) values (1, 0, 'kyc', now() - interval '6 minutes')",
  source_silent: lastDelivery("3 hours"),
  source_failing: `update hookwell_private.processes set faults = '[{"source":"kyc","cause":"keys","count":5}]' where role = 'ingest'`,
  rejections: rejections(5),
  catch_up_failing: `
    insert into hookwell_private.catch_ups (source, every_ms, switched_on_at, covered_until, failures, problem)
    values ('kyc', 900000, now(), now(), 3, 'The API answered 401.')`,
  refresh_failing: `
    insert into hookwell_private.refresh_checks (entity_ref, due_at, entity_version, source) values (1, now(), 1, 'kyc');
    insert into hookwell_private.refresh_pauses values ('kyc', '', 3, now(), now(), now(), 'The API answered 401.')`,
  no_worker: `delete from hookwell_private.processes where role = 'worker'; ${overdueRun("6 minutes")}`,
  handler_unserved: `update hookwell_private.processes set serves = '{}'; ${overdueRun("6 minutes")}`,
  no_ingest: "update hookwell_private.processes set expires_at = now() - interval '1 minute' where role = 'ingest'",
};

test.each(Object.keys(CAUSES))(
  "three processes send one message when %s starts, and one when it ends",
  async (code) => {
    const { settle, told, counts, slack, pagerDuty, webhook } = await startWatching({ silentMs: { kyc: 7_200_000 } });
    await stack.sql.unsafe(CAUSES[code]);
    await settle();
    expect(told()).toEqual([`started ${code}`]);
    await makeHealthy(stack);
    await settle();
    expect(told()).toEqual([`started ${code}`, `resolved ${code}`]);
    expect(counts()).toEqual([2, 2, 2]);

    const { remedy, url, incidentKey } = webhook.messages[0].data;
    expect(remedy).toMatch(/^(Check|Fix|Raise|Run|See|Start) /);
    expect(url.startsWith(`${CONSOLE_URL}/`)).toBe(true);
    expect((await openPage(url)).status).toBe(200);
    expect(slack.messages[0].blocks.slice(2).map((block) => block.text.text)).toEqual([
      `What to do: ${remedy}`,
      `<${url.replaceAll("&", "&amp;")}|Open the console>`,
    ]);
    expect(pagerDuty.messages).toMatchObject([
      {
        event_action: "trigger",
        dedup_key: incidentKey,
        payload: { custom_details: { what_to_do: remedy } },
        links: [{ href: url }],
      },
      { event_action: "resolve", dedup_key: incidentKey },
    ]);
  },
);

test("nothing is sent below the limits, or for a worker that a deploy replaces", async () => {
  const { settle, checkAfter, counts } = await startWatching({ silentMs: { kyc: 7_200_000 } });
  await stack.sql.unsafe([overdueRun("4 minutes"), rejections(4), lastDelivery("100 minutes")].join(";"));
  await settle();
  await stack.sql`delete from hookwell_private.processes where role = 'worker'`;
  await checkAfter(5000);
  await checkAfter(20_000);
  await makeHealthy(stack);
  await settle();
  expect(counts()).toEqual([0, 0, 0]);
});

test("a key that a worker lacks is reported once a deploy has had time to bring it", async () => {
  const { settle, told, webhook } = await startWatching();
  await stack.sql`update hookwell_private.processes set key_ids = array[x'1a2b3c4d'::int] where role = 'ingest'`;
  await settle();
  expect(told()).toEqual([]);
  await settle();
  await settle();
  expect(told()).toEqual(["started encryption_key_missing"]);
  const { detail, url } = webhook.messages[0].data;
  expect(detail).toBe("The key 1a2b3c4d is in use, and is missing from: worker on w.");
  expect((await openPage(url)).status).toBe(200);

  await stack.sql`update hookwell_private.processes set key_ids = array[x'1a2b3c4d'::int] where role = 'worker'`;
  await settle();
  expect(told()).toEqual(["started encryption_key_missing", "resolved encryption_key_missing"]);
});

test("backlogMs sets how old a backlog may be", async () => {
  const { settle, told } = await startWatching({ backlogMs: MINUTE });
  await stack.sql.unsafe(overdueRun("2 minutes"));
  await settle();
  expect(told()).toEqual(["started handler_backlog"]);
});

test("a check that cannot run is reported, ends no alert, and keeps no other from starting", async () => {
  const { settle, told } = await startWatching();
  await addDeadRun(stack);
  await settle();
  await stack.sql`alter table hookwell_private.rejections rename to gone`;
  onTestFinished(() => stack.sql`alter table if exists hookwell_private.gone rename to rejections`);
  await stack.sql.unsafe(CAUSES.refresh_failing);
  await settle();
  expect(told()).toEqual(["started dead_runs", "started refresh_failing", "started not_checked"]);
  await stack.sql`alter table hookwell_private.gone rename to rejections`;
  await settle();
  expect(told().slice(3)).toEqual(["resolved not_checked"]);
});

test("a flapping condition settles into one open alert", async () => {
  const { checkAfter, settle, told } = await startWatching();
  for (let flap = 0; flap < 6; flap++) {
    await addDeadRun(stack);
    await checkAfter(5000);
    await makeHealthy(stack);
    await settle();
  }
  expect(told()).toEqual(["started dead_runs", "resolved dead_runs", "started dead_runs"]);
});

test("after every process is replaced, an open alert is not repeated, and still ends", async () => {
  const { settle, stopAll, add, told } = await startWatching();
  await addDeadRun(stack);
  await settle();
  await stopAll();
  add();
  await settle();
  await makeHealthy(stack);
  await settle();
  expect(told()).toEqual(["started dead_runs", "resolved dead_runs"]);
});

test("an alert ends under the key that it started with, although consoleUrl has changed", async () => {
  const { settle, stopAll, options, pagerDuty } = await startWatching();
  await addDeadRun(stack);
  await settle();
  await stopAll();
  await makeHealthy(stack);
  await openWatchers(stack, { ...options, consoleUrl: "https://moved.example.com" }).settle();
  const [started, resolved] = pagerDuty.messages;
  expect(resolved).toMatchObject({ event_action: "resolve", dedup_key: started.dedup_key });
});

test("when the process that sends is killed, another takes over once its hold has expired", async () => {
  const { settle, told } = await startWatching();
  await stack.sql`
    insert into hookwell_private.turns (name, holder, held_until)
    values ('pipeline', gen_random_uuid(), now() + interval '1 hour')`;
  await addDeadRun(stack);
  await settle();
  expect(told()).toEqual([]);
  await stack.sql`update hookwell_private.turns set held_until = now() where name = 'pipeline'`;
  await settle();
  expect(told()).toEqual(["started dead_runs"]);
});

describe("a failing destination", () => {
  test("holds back no other, shows in doctor, and gets its messages in order once it is back", async () => {
    const { settle, checkAfter, slack, counts } = await startWatching();
    expect(await checkAlerts(databaseOn(stack.sql))).toMatchObject([{ code: "alerts_unsent" }]);
    slack.trouble = () => ({ status: 404, body: "channel_not_found" });
    await addDeadRun(stack);
    await settle();
    await makeHealthy(stack);
    await settle();
    expect(counts()).toEqual([0, 2, 2]);
    expect(await checkAlerts(databaseOn(stack.sql))).toMatchObject([
      { code: "alert_destination_failing", detail: expect.stringMatching(/slack answered 404 .* 2 alerts waiting/) },
    ]);
    slack.trouble = undefined;
    await checkAfter(5 * MINUTE);
    expect(slack.messages.map(({ text }) => text.split(".")[0])).toEqual([
      "Hookwell: Dead runs: crm",
      "Hookwell: Resolved: Dead runs: crm",
    ]);
    expect(await checkAlerts(databaseOn(stack.sql))).toMatchObject([{ level: "ok" }]);
  });

  test("is tried again after its Retry-After, by another process, with the same id", async () => {
    const { checkAfter, stopAll, add, webhook, told } = await startWatching();
    webhook.trouble = () => ({ status: 429, headers: { "retry-after": "90" } });
    await addDeadRun(stack);
    await checkAfter(0);
    webhook.trouble = undefined;
    await stopAll();
    add();
    await checkAfter(89_000);
    expect(told()).toEqual([]);
    await checkAfter(1000);
    expect(told()).toEqual(["started dead_runs"]);
    const [first, second] = webhook.requests.map(({ headers }) => headers["webhook-id"]);
    expect(second).toBe(first);
  });

  test("does not get a message again that PagerDuty called malformed", async () => {
    const { settle, pagerDuty } = await startWatching();
    pagerDuty.trouble = () => ({ status: 400 });
    await addDeadRun(stack);
    await settle();
    expect(pagerDuty.requests).toHaveLength(1);
  });
});

test("text can neither mention nor format, and stays within each vendor's limits", async () => {
  const { settle, slack, counts } = await startWatching();
  const host = `<!channel> @here *bold* <https://example.test|link>\n\u202e${"&".repeat(5000)}`;
  await stack.sql`update hookwell_private.processes set host = ${host}, expires_at = now() - interval '1 minute' where role = 'ingest'`;
  await settle();
  expect(counts()).toEqual([1, 1, 1]);
  const [{ text, mrkdwn, blocks }] = slack.messages;
  expect(mrkdwn).toBe(false);
  expect(blocks.map((block) => block.text.type)).toEqual(["plain_text", "plain_text", "plain_text", "mrkdwn"]);
  for (const shown of [text, blocks[1].text.text]) {
    expect(shown).toContain("&lt;!channel&gt; @here *bold*");
    expect(shown).not.toMatch(/[<>\n\u202e]/);
  }
});
