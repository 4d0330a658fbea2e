import { Octokit } from "@octokit/core";
import { paginateRest } from "@octokit/plugin-paginate-rest";
import { Paddle } from "@paddle/paddle-node-sdk";
import { defineConfig, sql as query } from "hookwell";
import { github, gitlab, paddle, persona, square, stripe } from "hookwell/providers";
import { SquareClient } from "square";
import Stripe from "stripe";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { startInProcess } from "../harness/in-process.ts";
import { startMockServer } from "../harness/mock-server.ts";
import { dumpTables } from "../harness/operator.ts";
import { until } from "../harness/stack.ts";
import { API_KEY, HOOKS, startVendorApi } from "./vendor-apis.ts";

const HOUR_MS = 3_600_000;
const PRESETS = { stripe, github, gitlab, paddle, square, persona };

/** For each vendor: a type that the endpoint receives, and one that it does not. */
const TYPES = {
  stripe: ["invoice.paid", "charge.succeeded"],
  github: ["issues.closed", "pull_request.opened"],
  gitlab: ["issue.close", "merge_request.open"],
  paddle: ["subscription.updated", "transaction.paid"],
  square: ["payment.updated", "refund.updated"],
  persona: ["inquiry.approved", "account.created"],
};

const MORE_TYPES = {
  stripe: ["payment_intent.*", "invoice.*"],
  github: ["workflow_job", "check_run.*"],
  gitlab: ["note"],
};

const undos = [];
afterAll(() => Promise.all(undos.map((undo) => undo())));
const cleanUp = (undo) => undos.push(undo);

const elsewhere = await startMockServer(() => ({ status: 200, body: "{}" }), cleanUp);
const vendors = {};
for (const [name, [type]] of Object.entries(TYPES)) {
  const api = await startVendorApi(name, cleanUp);
  const options = { secrets: "secret", publicUrl: "https://shop.example/hook" };
  // More than Stripe takes in one request.
  const others = Array.from({ length: 20 }, (_, index) => `unused.type_${index}`);
  const types = [...others, type, ...(MORE_TYPES[name] ?? [])];
  const catchUp = { everyMs: HOUR_MS, types, hook: HOOKS[name] };
  const source = PRESETS[name](name, { ...options, api: { key: API_KEY, baseUrl: api.url }, catchUp });
  vendors[name] = { api, source, twin: PRESETS[name](`${name}-delivered`, options) };
}

const sources = Object.values(vendors).flatMap(({ source, twin }) => [source, twin]);
const handlers = sources.map((source) =>
  source.onEvery("*", {
    name: `record-${source.name}`,
    run({ event, entity, tx }) {
      const { notification_id: _, ...payload } = event.payload;
      const facts = JSON.stringify({ type: event.type, entity: [entity.kind, entity.id, entity.status], payload });
      return tx.execute(query`insert into seen values (${source.name}, ${event.key}, ${event.origin}, ${facts})`);
    },
  }),
);
const app = await startInProcess(defineConfig({ sources, handlers }), cleanUp);
await app.sql`create table seen (source text, key text, origin text, facts text)`;

const catchUp = (source, since = "2h") => app.api.change("/catch-up", { source, since });
const seen = (source) => app.sql`select key, origin, facts from seen where source = ${source} order by key`;

async function collect(items, idOf) {
  const ids = [];
  for await (const item of items) ids.push(idOf(item));
  return ids;
}

/** Each returns the ids that the vendor's own SDK finds. GitLab and Persona publish none for Node. */
const SDKS = {
  stripe(url) {
    const client = new Stripe(API_KEY, { host: "127.0.0.1", port: new URL(url).port, protocol: "http" });
    return collect(client.events.list({ limit: 100, types: TYPES.stripe }), ({ id }) => id);
  },
  async github(baseUrl) {
    const client = new (Octokit.plugin(paginateRest))({ auth: API_KEY, baseUrl });
    const hook = { owner: "acme", repo: "shop", hook_id: 7 };
    return (await client.paginate("GET /repos/{owner}/{repo}/hooks/{hook_id}/deliveries", hook)).map(
      ({ guid }) => guid,
    );
  },
  async paddle(environment) {
    const list = new Paddle(API_KEY, { environment }).events.list({ perPage: 200, eventType: TYPES.paddle });
    // Its classes need complete subscriptions and transactions, which have no bearing on paging.
    list.fromJson = (event) => event;
    return collect(list, (event) => event.event_id);
  },
  async square(baseUrl) {
    const client = new SquareClient({ token: API_KEY, baseUrl });
    const ids = [];
    let cursor: string | undefined;
    do {
      const page = await client.events.searchEvents({ cursor, query: { filter: { eventTypes: TYPES.square } } });
      ids.push(...(page.events ?? []).map(({ eventId }) => eventId));
      cursor = page.cursor;
    } while (cursor);
    return ids;
  },
};

describe.each(Object.keys(TYPES))("%s", (name) => {
  const { api, source, twin } = vendors[name];
  const [type, otherType] = TYPES[name];
  const add = (id, hoursAgo, more) => api.add(source, { id, type, atMs: Date.now() - hoursAgo * HOUR_MS, ...more });
  const old = Array.from({ length: 12 }, (_, index) => add(`old_${index}`, 5));
  const recent = Array.from({ length: 8 }, (_, index) => add(`evt_${index}`, 1 - index / 100));
  add("not_subscribed", 1, { type: otherType });

  test("fetches what never arrived as its delivery would have been, and handles each event once", async () => {
    api.linkOrigin = elsewhere.url;
    for (const { draft } of recent) await app.deliver(twin, draft);
    for (const { draft } of recent.slice(0, 3)) await app.deliver(source, draft);

    expect(await catchUp(name)).toMatchObject({ state: "done", counts: { recovered: 5, unrecoverable: 0 } });
    expect(await app.deliver(source, recent[7].draft)).toBe("duplicate");
    expect((await catchUp(name)).done).toBe(0);
    await app.drained();

    const delivered = await seen(twin.name);
    expect(delivered).toHaveLength(8);
    expect(await seen(name)).toEqual(
      delivered.map((row, at) => ({ ...row, origin: at < 3 ? "delivery" : "catch_up" })),
    );
    expect(elsewhere.requests).toEqual([]);
    // Paging stopped soon after the period's start.
    expect(api.requests.filter(({ url }) => url.includes(old[4].id) || /\bpage=6/.test(url))).toEqual([]);
  });

  test.runIf(SDKS[name])("the vendor's SDK pages through the same mock", async () => {
    api.linkOrigin = undefined;
    expect((await SDKS[name](api.url)).sort()).toEqual(api.events.map(({ id }) => id).sort());
  });
});

const recently = () => Date.now() - 60_000;

test("Stripe: a pattern is listed too, and numbers keep their spelling", async () => {
  const { api, source } = vendors.stripe;
  const edit = (body) => body.replace('"livemode"', '"big":9007199254740993,"rate":1.10,"livemode"');
  const { body } = api.add(source, { id: "evt_pattern", type: "payment_intent.succeeded", atMs: recently(), edit });
  const { counts } = await app.api.preview("/catch-up", { source: "stripe", since: "2h" });
  expect(counts).toEqual({ listed: 9, missing: 1 });
  api.requests.length = 0;
  await catchUp("stripe", "30m");
  // One for the preview, and one for the catch-up.
  expect(api.requests).toHaveLength(2);
  const [stored] = await app.sql`select body from hookwell.events where key = 'evt_pattern'`;
  expect(String(stored.body)).toBe(body);
});

test("GitHub: only missing payloads are fetched, and one that is gone is reported", async () => {
  const { api, source } = vendors.github;
  api.add(source, { id: "gone", type: "issues.closed", atMs: recently(), isGone: true });
  api.requests.length = 0;
  const change = await catchUp("github", "30m");
  expect(change.counts).toMatchObject({ recovered: 0, unrecoverable: 1 });
  expect(change.summary).toContain("Skipped 1 event with no key, time or payload");
  api.requests.length = 0;
  await catchUp("github");
  expect(api.requests.filter(({ url }) => /deliveries\/\d/.test(url))).toHaveLength(1);
});

test("GitHub: a delivery that is listed and cannot be read does not hold up the others", async () => {
  const { api, source } = vendors.github;
  for (const id of ["expired", "readable"]) api.add(source, { id, type: "issues.closed", atMs: Date.now() });
  const answers = [{ status: 404 }];
  const { id: preview } = await app.api.preview("/catch-up", { source: "github", since: "30s" });
  api.intercept = ({ url }) => /deliveries\/\d/.test(url) && answers.shift();
  expect(await app.api.change("/catch-up", { preview })).toMatchObject({
    state: "done",
    counts: { recovered: 1, unrecoverable: 1 },
  });
});

test.each([
  ["github", "workflow_job.queued", 4],
  ["github", "check_run.completed", 4],
  ["gitlab", "note.create", 0],
])("%s: %s is found by its name, and each event is counted and fetched once", async (name, type, fetches) => {
  const { api, source } = vendors[name];
  const before = api.events.splice(0);
  onTestFinished(() => api.events.splice(0, Number.POSITIVE_INFINITY, ...before));
  const add = (id, type) => api.add(source, { id, type, atMs: recently() });
  for (let index = 0; index < 4; index++) add(`other_${index}`, "workflow_jobs.queued");
  const request = { source: name, since: "5m" };
  expect((await app.api.preview("/catch-up", request)).notes).toEqual([
    expect.stringMatching(/matches none.*workflow_jobs\.queued/),
  ]);

  // Repeated attempts, within a page and across pages.
  for (const index of [0, 1, 2, 0, 3, 3]) add(`${type}_${index}`, type);
  const { id: preview, counts } = await app.api.preview("/catch-up", request);
  expect(counts).toEqual({ listed: 4, missing: 4 });
  api.requests.length = 0;
  expect((await app.api.change("/catch-up", { preview })).done).toBe(4);
  expect(api.requests.filter(({ url }) => /deliveries\/\d/.test(url))).toHaveLength(fetches);
});

const refusedByGitHub = (status, message) => ({
  status,
  headers: { "x-ratelimit-remaining": "4000", "x-ratelimit-reset": Math.ceil(Date.now() / 1000) + 3000 },
  body: JSON.stringify({ message }),
});

test.each([
  [403, "Resource not accessible by personal access token", "that the token may read its webhooks"],
  [429, "You have exceeded a secondary rate limit.", "rate limit. Try again after"],
])("GitHub: %i, %j is not asked again at once", async (status, message, detail) => {
  const { api } = vendors.github;
  api.intercept = () => refusedByGitHub(status, message);
  api.requests.length = 0;
  const { body } = await app.api.call("/catch-up/preview", { source: "github", since: "1h" });
  expect([body.detail, api.requests.length]).toEqual([expect.stringContaining(detail), 1]);
});

test("GitHub: after a secondary rate limit, a pass waits a minute at its page", async () => {
  const { api } = vendors.github;
  const limited = refusedByGitHub(403, "You have exceeded a secondary rate limit.");
  api.intercept = ({ url }) => url.includes("cursor=") && limited;
  api.requests.length = 0;
  await app.sql`
    update hookwell_private.catch_ups set switched_on_at = now() - interval '2 hours',
      covered_until = now() - interval '2 hours' where source = 'github'`;
  await app.sql`update hookwell_private.turns set held_until = now() where source = 'github'`;
  const waiting = await until(async () => {
    const { catchUp } = (await app.api.get("/overview")).sources.find(({ name }) => name === "github");
    return catchUp.failures > 0 && catchUp;
  });
  expect(waiting.problem).toContain("rate limit");
  const refused = api.requests.filter(({ url }) => url.includes("cursor="));
  expect(refused).toHaveLength(1);
  expect(Date.parse(waiting.nextPassAt) - refused[0].at).toBeGreaterThanOrEqual(59_000);
  const [{ pass }] = await app.sql`select pass from hookwell_private.catch_ups where source = 'github'`;
  expect(refused[0].url).toContain(`cursor=${pass.cursor}`);
});

test("GitLab: an entry without its key or payload is not stored, and neither are custom headers", async () => {
  const { api, source } = vendors.gitlab;
  api.add(source, { id: "oversize", type: "issue.close", atMs: recently(), isGone: true });
  // Its delivery was stored under the digest of its bytes, so storing this would handle it twice.
  api.add(source, { id: "keyless", type: "issue.close", atMs: recently(), hasNoKey: true });
  expect((await catchUp("gitlab")).counts).toMatchObject({ recovered: 0, unrecoverable: 2 });
  const tables = await dumpTables(app.sql);
  expect(tables).not.toContain("custom-header-value");
  expect(tables).not.toContain(API_KEY);
});

test("a redirect is not followed", async () => {
  const { api } = vendors.paddle;
  api.intercept = () => ({ status: 307, headers: { location: `${elsewhere.url}/events` } });
  const { status, body } = await app.api.call("/catch-up/preview", { source: "paddle", since: "1h" });
  expect([status, JSON.stringify(body)]).toEqual([409, expect.stringContaining("redirects are not followed")]);
  expect(elsewhere.requests).toEqual([]);
});
