import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PermanentError, secretFile } from "hookwell";
import { toden } from "hookwell/providers";
import { createHookwell } from "hookwell/server";
import { signDelivery } from "hookwell/testing";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { KYC_SECRET, statusUpdate } from "../harness/kyc.ts";
import { apiOf } from "../harness/operator.ts";
import { ADMIN_TOKEN, createStack, until } from "../harness/stack.ts";

const ROOT = "http://app.test/admin/";
const tokenOf = (name) => `the-secret-token-of-${name}`;
const bearer = (name) => ({ authorization: `Bearer ${tokenOf(name)}` });
const TOKENS = {
  support: { token: tokenOf("support"), role: "viewer" },
  day: { token: tokenOf("day"), role: "operator" },
  night: { token: tokenOf("night"), role: "operator" },
};

/** Stands for an app's session: the cookie `user=ops:operator` is the operator "ops". */
function authenticate(request) {
  const [, name, role] = /user=(\w+):(\w+)/.exec(request.headers.get("cookie")) ?? [];
  if (name === "broken") throw new Error("The session store is down.");
  return name && { name, role };
}

const kyc = toden("kyc", { secrets: KYC_SECRET });
const handlers = [
  kyc.onEvery("*", {
    name: "dies",
    run() {
      throw new PermanentError("MARKER-error\n    at MARKER-error (second-line.ts:1:1)");
    },
  }),
  kyc.onLatest("verification", {
    name: "retries",
    retry: { attempts: 2, delayMs: 3_600_000, maxDelayMs: 3_600_000 },
    run() {
      throw new Error("MARKER-retry");
    },
  }),
];

let stack, first, second, eventId, rejectionId, stop;
const replicas = [];

function startReplica(tokens = TOKENS) {
  const queue = stack.redis ? { redisUrl: stack.redis.url } : { queue: "postgres" };
  const options = { ...queue, databaseUrl: stack.databaseUrl, adminPath: "/admin", adminToken: ADMIN_TOKEN };
  const hookwell = createHookwell({ sources: [kyc], handlers, admin: { tokens, authenticate } }, options);
  replicas.push(hookwell);
  const get = (path, headers) => hookwell.fetch(new Request(new URL(path, ROOT), { headers }));
  const post = (path, headers, body) => hookwell.fetch(new Request(ROOT + path, { method: "POST", headers, body }));
  return {
    hookwell,
    get,
    postForm: (path, headers, form = {}) => post(path, headers, new URLSearchParams(form)),
    postJson: (path, headers, body) =>
      post(`api/v1/${path}`, { "content-type": "application/json", ...headers }, JSON.stringify(body)),
    status: async (headers) => (await get("api/v1/handlers", headers)).status,
    api: (name) =>
      apiOf({
        request: (path, init = {}) =>
          hookwell.fetch(new Request(ROOT + path.slice(1), { ...init, headers: { ...bearer(name), ...init.headers } })),
      }),
    async signIn(name) {
      const reply = await post("sign-in", {}, new URLSearchParams({ token: tokenOf(name) }));
      return { cookie: reply.headers.get("set-cookie").split(";")[0] };
    },
    csrfToken: async (headers) => /name="csrf" value="([^"]+)"/.exec(await (await get("erase", headers)).text())[1],
  };
}

beforeAll(async () => {
  vi.stubEnv("HOOKWELL_LOG_LEVEL", "silent");
  stack = await createStack({ config: "", cleanUp: (end) => (stop = end) });
  [first, second] = [startReplica(), startReplica()];
  await first.hookwell.startWorker();
  const draft = statusUpdate("v1", "approved", "2026-01-01T00:00:00Z", { headers: { "x-note": "MARKER-header" } });
  draft.payload.passport = "MARKER-body";
  const forged = { ...draft, secrets: "another secret", headers: { "x-note": "MARKER-rejection" } };
  for (const { path, ...request } of [draft, forged].map((one) => signDelivery(kyc, one))) {
    await first.hookwell.fetch(new Request(`http://app.test${path}`, request));
  }
  await until(async () => (await stack.sql`select from hookwell_private.runs where error is not null`).length === 2);
  [{ id: eventId }] = await stack.sql`select id from hookwell.events`;
  rejectionId = await until(async () => (await stack.sql`select id from hookwell_private.rejections`)[0]?.id);
});
afterAll(async () => {
  await Promise.all(replicas.map((hookwell) => hookwell.stop()));
  await stop?.();
});

/** The audit's records since it was last cleared, oldest first, as in "day pause". */
const audit = async () =>
  (await first.api("support").get("/changes")).items.map(({ actor, action }) => `${actor} ${action}`).reverse();
const clearAudit = () => stack.sql`delete from hookwell_private.audit`;

describe("a viewer", () => {
  /** Every GET in the API's own description, with what it needs to find this file's event. */
  async function apiPlaces() {
    const { paths } = await (await first.get("api/v1/openapi.json", bearer("support"))).json();
    const queries = { "/search": "?text=v1", "/entity": "?source=kyc&kind=verification&id=v1" };
    return Object.keys(paths)
      .filter((path) => paths[path].get)
      .map(
        (path) =>
          `api/v1${path.replace("{id}", path.includes("rejections") ? rejectionId : eventId)}${queries[path] ?? ""}`,
      );
  }

  const boardPlaces = ["handler-dies", "handler-retries", "events-kyc"].flatMap((queue) =>
    ["failed", "delayed", "completed"].map((status) => `queues/api/queues?activeQueue=${queue}&status=${status}`),
  );

  /** Reads the API and Bull Board, and follows every link of the console. Returns the text of each place. */
  async function readEverything(name) {
    const texts = new Map();
    const waiting = new Set(["", "search?q=v1", ...(await apiPlaces()), ...boardPlaces]);
    for (const place of waiting) {
      const reply = await first.get(place, bearer(name));
      expect(reply.status, place).toBeLessThan(500);
      texts.set(place, await reply.text());
      for (const [, href] of texts.get(place).matchAll(/<a [^>]*href="([^"#]*)/g)) {
        const url = new URL(href.replaceAll("&amp;", "&"), ROOT);
        // Each page writes the time of day into its links, so with these there would be no end.
        for (const time of ["since", "until"]) url.searchParams.delete(time);
        if (url.href.startsWith(ROOT)) waiting.add(url.href.slice(ROOT.length));
      }
    }
    return texts;
  }

  test("finds no body, header or error message in the console, the API or Bull Board", async () => {
    const failedJobs = "queues/api/queues?activeQueue=handler-dies&status=failed";
    await until(async () => (await (await first.get(failedJobs, bearer("day"))).text()).includes("PermanentError"));
    const forOperator = [...(await readEverything("day")).values()].join();
    for (const part of ["body", "header", "rejection", "error", "retry"])
      expect(forOperator).toContain(`MARKER-${part}`);

    const forViewer = await readEverything("support");
    expect([...forViewer.keys()]).toEqual(expect.arrayContaining([`events/${eventId}`, `rejections/${rejectionId}`]));
    expect([...forViewer].filter(([, text]) => text.includes("MARKER")).map(([place]) => place)).toEqual([]);
    expect(forViewer.get(`events/${eventId}`)).toContain("approved");
  });

  test("gets 403 for a body and for a change, by token, by session and through authenticate", async () => {
    await clearAudit();
    for (const headers of [bearer("support"), await first.signIn("support"), { cookie: "user=help:viewer" }]) {
      expect(await first.status(headers)).toBe(200);
      for (const path of [`events/${eventId}/body`, `api/v1/events/${eventId}/body`, "erase"]) {
        expect((await first.get(path, headers)).status).toBe(403);
      }
      expect((await first.postJson("handlers/pause", headers, { handler: "dies" })).status).toBe(403);
    }
    expect(await audit()).toEqual([]);
  });
});

describe("authenticate", () => {
  const ops = { cookie: "user=ops:operator" };

  test("a change needs that user's CSRF token, which holds on every replica", async () => {
    await clearAudit();
    const [csrf, other] = [await first.csrfToken(ops), await first.csrfToken({ cookie: "user=other:operator" })];
    const request = { handler: "dies" };
    const byForm = async (form, headers) =>
      (await second.postForm("handlers/resume", { ...ops, ...headers }, { ...request, ...form })).status;
    const byApi = async (headers) => (await second.postJson("handlers/resume", { ...ops, ...headers }, request)).status;
    expect(await byForm({})).toBe(403);
    expect(await byForm({ csrf: other })).toBe(403);
    expect(await byForm({ csrf }, { "sec-fetch-site": "cross-site" })).toBe(403);
    expect(await byApi({})).toBe(403);
    expect(await byApi({ authorization: "Bearer added-by-a-proxy", origin: "http://elsewhere.test" })).toBe(403);
    expect(await audit()).toEqual([]);

    expect(await byForm({ csrf })).toBe(303);
    expect(await byApi({ "x-csrf-token": csrf })).toBe(200);
    expect(await audit()).toEqual(["ops resume", "ops resume"]);
  });

  test("admits nobody when it throws or returns an unknown role, and tokens still work", async () => {
    expect(await first.status({})).toBe(401);
    expect(await first.status({ cookie: "user=ops:admin" })).toBe(503);
    expect(await first.status({ cookie: "user=broken:operator" })).toBe(503);
    expect(await first.status({ cookie: "user=broken:operator", ...bearer("day") })).toBe(200);
  });
});

describe("sessions", () => {
  test("signing out holds on every replica, and leaves the same token's other sessions", async () => {
    const [session, other] = [await first.signIn("day"), await first.signIn("day")];
    expect(await second.status(session)).toBe(200);
    await first.postForm("sign-out", session);
    expect([await first.status(session), await second.status(session), await second.status(other)]).toEqual([
      401, 401, 200,
    ]);
  });

  test("removing a token from the config ends its sessions, and a new role applies to open ones", async () => {
    const [day, night] = [await first.signIn("day"), await first.signIn("night")];
    const restarted = startReplica({ night: { ...TOKENS.night, role: "viewer" } });
    expect([await restarted.status(day), await restarted.status(bearer("day"))]).toEqual([401, 401]);
    expect([await restarted.status(night), (await restarted.get("erase", night)).status]).toEqual([200, 403]);
  });

  test("changing or removing a token's file ends its sessions with no restart", async () => {
    const file = join(stack.directory, "token");
    writeFileSync(file, `${tokenOf("old")}\n`);
    const replica = startReplica({ contractor: { token: secretFile(file), role: "operator" } });
    const old = await replica.signIn("old");
    expect(await replica.status(old)).toBe(200);
    writeFileSync(file, tokenOf("new"));
    const renewed = await replica.signIn("new");
    expect([await replica.status(old), await replica.status(renewed)]).toEqual([401, 200]);
    rmSync(file);
    expect([await replica.status(renewed), await replica.status(bearer("new"))]).toEqual([401, 401]);
  });

  test("a viewer's cookie does not work under an operator's name", async () => {
    const { cookie } = await first.signIn("support");
    for (const name of ["~day", ""]) expect(await first.status({ cookie: cookie.replace("~support", name) })).toBe(401);
  });
});

describe("the audit", () => {
  test("names who made each change, and who continued it", async () => {
    await clearAudit();
    await first.api("day").change("/handlers/pause", { handler: "dies" });
    await first.postJson("handlers/resume", { authorization: `Bearer ${ADMIN_TOKEN}` }, { handler: "dies" });
    const { id: preview } = await first.api("day").preview("/events/seed", { source: "kyc", keys: ["seeded"] });
    const { id } = await second.api("night").change("/events/seed", { preview });
    await stack.sql`update hookwell_private.audit set state = 'interrupted' where id = ${id}`;
    await first.postJson("events/seed", bearer("day"), { preview });
    expect(await audit()).toEqual(["day pause", "HOOKWELL_ADMIN_TOKEN resume", "night seed", "day finish"]);
    for (const page of ["audit", `audit/${id}`]) {
      expect(await (await first.get(page, bearer("support"))).text()).toContain("night");
    }
  });

  test.each([
    "events/ID",
    "events/ID/body",
    "api/v1/events/ID",
    "api/v1/events/ID/body",
    "rejections/ID",
    "api/v1/rejections/ID",
  ])("names who read %s, once, and not a viewer, who sees no payload", async (pattern) => {
    await clearAudit();
    const [kind, id] = pattern.includes("events") ? ["event", eventId] : ["rejection", rejectionId];
    for (const name of ["day", "day", "support", "night"]) await first.get(pattern.replace("ID", id), bearer(name));
    expect(await audit()).toEqual(["day read", "night read"]);
    expect((await first.api("support").get("/changes")).items[0].request).toEqual({ [kind]: id });
  });
});
