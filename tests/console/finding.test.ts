// The tests share one deployment and run in order, because the later ones stop its processes.
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { hasChromium, launchBrowser, openTab } from "../harness/browser.ts";
import { kyc, plainEvent, statusUpdate } from "../harness/kyc.ts";
import { apiOf } from "../harness/operator.ts";
import { createStack, hasRedis, until } from "../harness/stack.ts";

const fixture = fileURLToPath(new URL("./finding.config.ts", import.meta.url));
const NOON = "2026-01-01T12:00:00Z";

describe.runIf(hasChromium)("finding things", () => {
  let stack, ingest, worker, admin, api, browser, tab, stop;
  afterAll(() => Promise.all([browser?.close(), stop?.()]));
  beforeAll(async () => {
    const config = `export { default } from ${JSON.stringify(fixture)};`;
    stack = await createStack({ config, cleanUp: (end) => (stop = end) });
    [ingest, worker, admin, browser] = await Promise.all([
      stack.ingest(),
      stack.worker(),
      stack.admin(),
      launchBrowser(),
    ]);
    api = apiOf(admin);
    const extraHTTPHeaders = { authorization: `Bearer ${admin.token}` };
    ({ tab } = await openTab(browser, `${admin.url}/`, { extraHTTPHeaders }));
  });

  const text = (selector = "main") => tab.locator(selector).innerText();
  const cli = async (line) => (await stack.run(line.split(" "), admin.env)).stdout;
  const dispatched = () => until(async () => (await stack.sql`select from hookwell_private.inbox`).length === 0);
  const attention = async () => (await api.get("/overview")).attention.map(({ code }) => code);

  async function follow(locator) {
    await tab.goto(await locator.getAttribute("href"));
  }

  async function deliverAll(drafts) {
    for (const draft of drafts) expect((await ingest.deliver(kyc, draft)).status).toBe(200);
  }

  test("with only rejections, the overview opens with that and not with an invitation", async () => {
    expect(await attention()).toEqual([]);
    for (const id of ["a", "b"]) await ingest.deliver(kyc, { id, secrets: "wrong" });
    await expect.poll(async () => (await api.get("/rejections")).kept).toBe(2);
    await tab.goto("./");
    expect(await text("main > .panel >> nth=0")).toMatch(/^Needs attention.*kyc refused 2 deliveries.*accepted none/s);
    expect(await text()).not.toContain("No events yet");
    await follow(tab.getByRole("link", { name: "List the rejections" }));
    expect(await text("#total")).toBe("2 kept rejections");
  });

  test("every count on the overview agrees with the list that it links to", async () => {
    const orders = ["paid", "paid", "paid", "refunded", "refunded"];
    await deliverAll(orders.map((step, n) => plainEvent(`order.${step}`, `order-${n}`)));
    await expect.poll(() => api.get("/handlers")).toMatchObject([{ dead: 5 }, {}, { delayed: 2 }, {}]);
    await tab.goto("./");
    const counts = await tab
      .locator("#stats a:has(b):not([href^=entities]), td.number a")
      .evaluateAll((links) => links.map((a) => [a.getAttribute("href"), (a.querySelector("b") ?? a).textContent]));
    expect(counts.map(([, count]) => Number(count))).toEqual([5, 2, 2, 5, 3, 2, 5, 2]);
    for (const [href, count] of counts) {
      await tab.goto(href);
      expect(await text("#total"), href).toMatch(new RegExp(`^${count} `));
      expect(await tab.locator("tbody tr").count(), href).toBe(Number(count));
    }
  });

  test("the state `dead` says what it leaves out", async () => {
    await tab.goto("events?state=dead");
    expect(await text()).toMatch(/3 events.*leaves out 2 events with a dead run/s);
    await follow(tab.getByRole("link", { name: "List every event with a dead run" }));
    expect(await text()).toMatch(/5 events.*pending\s+dead in bill/s);
    expect(await cli("events list --state dead")).toContain("have a dead run too: 2");
  });

  test("each finding's link opens a page", async () => {
    const links = (await api.get("/doctor")).filter(({ level }) => level !== "ok").map(({ link }) => link);
    expect(links).toEqual(expect.arrayContaining(["handlers/dead?handler=bill", "handler?name=notify"]));
    for (const link of links.filter(Boolean)) expect((await tab.goto(link)).status(), link).toBe(200);
  });

  test.each(["events", "rejections"])("a link to %s with an age covers the same period later", async (list) => {
    await tab.goto(`${list}?since=1h&utm_source=chat`);
    const [shared, total] = [tab.url(), await text("#total")];
    expect(new URL(shared).search).toMatch(/^\?since=1h&asOf=\d{4}-[^&]+Z$/);
    await ingest.deliver(kyc, { ...plainEvent("note", "later"), ...(list === "rejections" && { secrets: "wrong" }) });
    await follow(tab.getByRole("link", { name: "Include newer ones" }));
    await expect.poll(() => tab.reload().then(() => text("#total"))).not.toBe(total);
    await tab.goto(shared);
    expect(await text("#total")).toBe(total);
  });

  test("the command line's next page has a fixed time too", async () => {
    expect(await cli("events list --since 1h --limit 1")).toMatch(/add --cursor \d+ --since \d{4}-.+Z/);
  });

  test("tracking parameters are dropped, and a misspelt filter is named", async () => {
    for (const path of ["./", "events", "entities", "rejections", "audit", "handlers/replay?handler=bill&"]) {
      const address = `${path}${path.includes("?") ? "" : "?"}utm_source=mail&fbclid=1`;
      expect((await tab.goto(address)).status(), address).toBe(200);
      expect(await text()).not.toContain("utm_source");
    }
    await tab.goto("events?sorce=kyc");
    expect(await text()).toContain("no filter named sorce");
  });

  test("a search says how each result matched, and a number opens nothing by itself", async () => {
    const [{ id }] = await stack.sql`select id from hookwell.events where key = 'order-0'`;
    await tab.goto(`search?q=${id}`);
    expect(await tab.locator("main h2").allInnerTexts()).toEqual(["The event with this number"]);
    await deliverAll([{ payload: { verificationId: "v0", externalUserId: id, status: "approved", changedAt: NOON } }]);
    await dispatched();
    await tab.reload();
    expect(await tab.locator("main h2").allInnerTexts()).toEqual([
      "Entities with this subject",
      "Events with this subject",
      "The event with this number",
    ]);
  });

  test("a subject's 60 entities and events can all be reached", async () => {
    const update = (n) => ({ verificationId: `many-${n}`, externalUserId: "busy", status: "new", changedAt: NOON });
    await Promise.all(Array.from({ length: 60 }, (_, n) => deliverAll([{ payload: update(n) }])));
    await dispatched();
    expect((await api.get("/search", { text: "busy" })).more).toEqual(["entities", "subject"]);
    for (const what of ["entities", "events"]) {
      await tab.goto("search?q=busy");
      await follow(tab.getByRole("link", { name: `List all the ${what}` }));
      await follow(tab.getByRole("link", { name: "Older" }));
      expect(await tab.locator("tbody tr").count()).toBe(10);
    }
  });

  test("2,550 dead runs hide no error", async () => {
    await stack.sql`
      with stored as (
        insert into hookwell_private.events (received_at, source, key, type)
        select now(), 'kyc', 'bulk-' || n, 'bulk.sent' from generate_series(1, 2550) n order by n returning id, key
      )
      insert into hookwell_private.runs (event_id, handler, state, ended_at, error)
      select id, 'bulk', 'dead', now(), case when substr(key, 6)::int <= 50 then 'Disk full' else 'No mailbox ' || key end
      from stored`;
    await tab.goto("./");
    expect(await text("#dead-runs")).toMatch(/2,000\+.*leaves out 550 older/s);
    await follow(tab.getByRole("link", { name: "Group them all" }));
    expect(await text()).toMatch(/2,555 dead runs.*No mailbox.*2,500.*Disk full.*50/s);
    await follow(tab.getByRole("link", { name: "50", exact: true }));
    expect(await text("#total")).toBe("50 events");
    expect(await cli("dead-runs --handler bulk")).toMatch(/bulk +50 +group \w+ .*Disk full/);
  });

  async function openBody(id, body, type) {
    await deliverAll([{ id, body, headers: { "content-type": type } }]);
    const [event] = await stack.sql`select id from hookwell.events order by id desc limit 1`;
    await tab.goto(`events/${event.id}`);
  }

  const latin1 = (bytes) => Buffer.from(bytes, "latin1");
  test.each([
    [
      "one Latin-1 byte among UTF-8",
      latin1('{"a":"J\xf6rg \xe2\x82\xac \x80"}'),
      "application/json",
      '"a": "Jörg € €"',
    ],
    ["a declared charset", latin1("\xe3\xd1\xcd\xc8\xc7"), "text/plain; charset=windows-1256", "مرحبا"],
    ["UTF-16", Buffer.from('{"b":"x"}', "utf16le"), "application/json; charset=utf-16le", '"b": "x"'],
    ["escapes in Latin-1", "name=J%F6rg+M", "application/x-www-form-urlencoded", 'name: "Jörg M"'],
  ])("a body with %s is readable", async (name, body, type, shown) => {
    await openBody(name.replaceAll(" ", "-"), body, type);
    expect(await text("#body pre")).toContain(shown);
  });

  test.each([
    ["plain text", 'أول "ثان" Visa ثالث'],
    ["XML", '<note>أول "ثان" Visa ثالث</note>'],
    ["a labelled value", "reason: أول ثان Visa ثالث"],
    ["a JSON string", JSON.stringify({ note: '3 أول "ثان" Visa ثالث' })],
  ])("Arabic in %s reads from right to left", async (name, body) => {
    await openBody(name.replaceAll(" ", "-"), body, "text/plain");
    const places = await tab.locator("#body pre").evaluate((pre) =>
      ["أول", "ثان", "Visa", "ثالث"].map((word) => {
        const walker = document.createTreeWalker(pre, NodeFilter.SHOW_TEXT);
        while (walker.nextNode() && !walker.currentNode.data.includes(word));
        const range = new Range();
        range.setStart(walker.currentNode, walker.currentNode.data.indexOf(word));
        range.setEnd(walker.currentNode, range.startOffset + word.length);
        return range.getBoundingClientRect().x;
      }),
    );
    expect(places).toEqual(places.toSorted((left, right) => right - left));
  });

  test.runIf(hasRedis)(
    "an open Bull Board warns while Redis is stopped, and the overview names the cause",
    async () => {
      await tab.goto("queues/");
      await tab.getByRole("link", { name: "handler-bill" }).first().waitFor();
      await stack.redis.stop();
      await tab.getByText("This page is out of date. The queue's server is unreachable").waitFor();
      expect((await attention())[0]).toBe("queue_unusable");
      await stack.restartRedis();
      await tab.getByText("This page is out of date").waitFor({ state: "detached" });
    },
  );

  test("with the worker stopped, every answer that depends on dispatch says that events await it", async () => {
    await deliverAll([statusUpdate("known", "in_review", NOON)]);
    await dispatched();
    await worker.kill("SIGTERM");
    const ids = ["known", ...Array.from({ length: 14 }, (_, n) => `new-${n}`)];
    await deliverAll(ids.map((id) => statusUpdate(id, "approved", "2026-01-02T12:00:00Z")));
    const entity = "entities/timeline?source=kyc&kind=verification&id=";
    const pages = ["./", "doctor", "search?q=new-1", "events?subject=user_new-1", "entities"];
    for (const path of [...pages, `${entity}known`, `${entity}new-1`]) {
      await tab.goto(path);
      expect(await text(), path).toContain("15 events await dispatch");
    }
    await tab.goto("handlers");
    expect(await text("#handler-update-customer")).toMatch(/no worker.*15 awaiting dispatch/s);
    expect(await cli("entities show kyc verification known")).toContain("Events that await dispatch: 15");
  });

  test("with ingest stopped too, doctor and the overview put both causes first", async () => {
    await ingest.kill("SIGTERM");
    expect((await attention()).slice(0, 2)).toEqual(["no_ingest", "no_worker"]);
    expect(await cli("doctor")).toMatch(/problem +ingest +No ingest is running/);
  });
});
