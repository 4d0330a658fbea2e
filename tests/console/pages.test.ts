// What must hold for every page, found by following links, in a deployment that has something to show on each.
import { signDelivery } from "hookwell/testing";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { hasChromium, launchBrowser, openTab } from "../harness/browser.ts";
import { startInProcess } from "../harness/in-process.ts";
import { plainEvent, statusUpdate } from "../harness/kyc.ts";
import { dumpTables } from "../harness/operator.ts";
import { until } from "../harness/stack.ts";
import config, { kyc, shops, TOKENS } from "./pages.config.ts";

const NOON = "2026-01-01T12:00:00Z";
const TIMELINE = "entities/timeline?source=kyc&kind=verification&id=v1";

describe.runIf(hasChromium)("the console's pages", () => {
  let app, browser, stop;
  afterAll(() => Promise.all([browser?.close(), stop?.()]));
  beforeAll(async () => {
    [app, browser] = await Promise.all([startInProcess(config, (end) => (stop = end)), launchBrowser()]);
    for (const [id, status, changedAt] of [
      ["unreadable", "created", "<b>last `Tuesday`\u202e"],
      ["tie-2", "approved", NOON],
      ["ahead", "expired", "2099-01-01T00:00:00Z"],
      ["tie-3", "declined", NOON],
      ["tie-1", "in_review", NOON],
    ]) {
      await app.deliver(kyc, statusUpdate("v1", status, changedAt, { id }));
    }
    await app.deliver(kyc, plainEvent("order.paid", "evt_3PqR8sLkdIwHu7ix0a1B2c3D4e5F6g7H"));
    await app.deliver(shops, { ...plainEvent("shop.opened", "shop-1"), tenant: "acme", secrets: "shop-secret" });
    const { path, ...init } = signDelivery(kyc, { secrets: "wrong" });
    await fetch(new URL(path, app.adminUrl), init);
    await until(async () => (await app.api.get("/rejections")).kept === 1);
    await app.drained();
    await app.api.change("/handlers/pause", { handler: "thank" });
  });

  async function tabOf(role, options = {}) {
    const extraHTTPHeaders = { authorization: `Bearer ${TOKENS[role]}` };
    const { tab } = await openTab(browser, `${app.adminUrl}/`, { extraHTTPHeaders, ...options });
    onTestFinished(() => tab.close());
    return tab;
  }

  const text = (tab, selector = "main") => tab.locator(selector).innerText();
  const cli = async (line) => (await app.command(...line.split(" "))).stdout;

  /** Follows every link from the overview. Returns each address with its status and its HTML. */
  async function crawl(role) {
    const headers = { authorization: `Bearer ${TOKENS[role]}`, accept: "text/html" };
    const pages = new Map([["./", {}]]);
    for (const [address, page] of pages) {
      const reply = await app.request(`/${address}`, { headers });
      Object.assign(page, { status: reply.status, html: await reply.text() });
      for (const [, href] of page.html.matchAll(/<a [^>]*?href="(?!\.\/\w)([^"#]+)/g)) {
        // The overview's periods end at the present, so each visit would give further addresses.
        const next = href.replaceAll("&amp;", "&").replace(/\d{4}-[\w%.-]+Z/g, "2026-01-01");
        if (!pages.has(next)) pages.set(next, {});
      }
    }
    return [...pages].map(([address, page]) => ({ address, ...page }));
  }

  /** The address without its ids and its query. */
  const kindOf = ({ address }) => address.replace(/\?.*/, "").replace(/\d+/, "1");

  test("a viewer is offered nothing that is refused, and an operator is offered it all", async () => {
    const [viewed, operated] = await Promise.all([crawl("viewer"), crawl("operator")]);
    // Retire explains with 409 that a worker still has the handler.
    const failed = [...viewed, ...operated.filter(({ status }) => status !== 409)].filter(
      ({ status }) => status !== 200,
    );
    expect(failed.map(({ address, status }) => `${status} ${address}`)).toEqual([]);
    expect(viewed.filter(({ html }) => html.includes('method="post"')).map(kindOf)).toEqual([]);
    const shown = ["doctor", "handlers", "handlers/dead", "events/1", "entities/timeline", "rejections/1", "audit/1"];
    expect(viewed.map(kindOf)).toEqual(expect.arrayContaining(shown));
    const actions = ["handlers/replay", "handlers/cancel", "handlers/retire", "rejections/retry", "reindex", "erase"];
    expect(operated.map(kindOf)).toEqual(expect.arrayContaining(actions));
    expect(operated.find(({ address }) => address === "doctor").html).toContain("handlers/replay?handler=thank");
  });

  /** Runs in the browser. */
  function findLayoutFaults() {
    const { clientWidth, scrollWidth } = document.documentElement;
    const faults = scrollWidth > clientWidth ? ["the page scrolls sideways"] : [];
    if (document.getElementById("search").offsetWidth < 180) faults.push("the search box is too narrow");
    for (const element of document.querySelectorAll(":is(.masthead, main) :not(thead *, svg *, option, .unseen)")) {
      const { left, right, width } = element.getBoundingClientRect();
      const frame = element.parentElement.closest("nav, .panel, body").getBoundingClientRect();
      if (width > 1 && (left < frame.left - 1 || right > frame.right + 1)) {
        faults.push(`${element.localName} "${element.textContent.slice(0, 20)}" is cut off`);
      }
    }
    return faults.slice(0, 2);
  }

  async function signedIn(viewport) {
    const tab = await tabOf("operator", { viewport, extraHTTPHeaders: {} });
    await tab.goto("./");
    await tab.getByLabel("Admin token").fill(TOKENS.operator);
    await tab.keyboard.press("Enter");
    await tab.getByRole("button", { name: "Sign out" }).waitFor();
    return tab;
  }

  test("every page fits every width, with tenants and a long user name", async () => {
    const pages = (await crawl("operator")).filter(({ html }) => html.includes('class="masthead"'));
    // The longest page of each kind has the most to fit.
    const longest = new Map(pages.sort((a, b) => a.html.length - b.html.length).map((page) => [kindOf(page), page]));
    const tab = await signedIn();
    const faults = [];
    for (const address of [...[...longest.values()].map(({ address }) => address), "search?q=user_v1"]) {
      await tab.goto(address);
      // Beside the usual screens, these are the narrowest of each layout.
      for (const width of [320, 390, 641, 901, 1241, 1280]) {
        await tab.setViewportSize({ width, height: 800 });
        faults.push(...(await tab.evaluate(findLayoutFaults)).map((fault) => `${address} at ${width}: ${fault}`));
      }
    }
    expect(faults).toEqual([]);
  });

  test("on a phone, Count brings its preview or its mistake into view", async () => {
    const tab = await signedIn({ width: 390, height: 660 });
    const count = () => Promise.all([tab.waitForEvent("load"), tab.getByRole("button", { name: "Count" }).click()]);
    const isInView = (selector) =>
      tab.locator(selector).evaluate((element) => {
        const { top, bottom } = element.getBoundingClientRect();
        return top >= 0 && bottom <= innerHeight;
      });
    await tab.goto("handlers/replay");
    await count();
    expect([await isInView("#confirm h2"), await isInView("#confirm button")]).toEqual([true, true]);
    await tab.getByLabel("Since").fill("soon");
    await count();
    expect(await isInView("[role=alert]")).toBe(true);
  });

  test.each(["events", "rejections"])("on %s, another Since counts from the present", async (list) => {
    const tab = await tabOf("operator");
    await tab.goto(`${list}?since=1h&asOf=2026-01-01T12:00:00Z`);
    expect(await text(tab)).toMatch(/0 .* from 2026-01-01 11:00:00 until 2026-01-01 12:00:00 UTC/);
    await tab.goto(`${list}?since=1h`);
    expect([await tab.getByLabel("Since").inputValue(), await tab.getByLabel("Until").inputValue()]).toEqual([
      "1h",
      "",
    ]);
    const first = new URL(tab.url()).searchParams.get("asOf");
    await tab.getByLabel("Since").fill("10m");
    await Promise.all([tab.waitForEvent("load"), tab.keyboard.press("Enter")]);
    const [start, end] = await tab.locator(".heading time").evaluateAll((all) => all.map((one) => one.dateTime));
    expect([Date.parse(end) - Date.parse(start), end > first]).toEqual([600_000, true]);
  });

  test("older pages and Replay keep the period of the first page", async () => {
    const tab = await tabOf("operator");
    await tab.goto("events?since=1h&limit=2");
    const replay = () => tab.getByRole("link", { name: "Replay these" }).getAttribute("href");
    const first = await replay();
    expect(first).toMatch(/\?since=\d{4}-[^&]+Z&until=\d{4}-[^&]+Z$/);
    await tab.goto(await tab.getByRole("link", { name: "Older" }).getAttribute("href"));
    expect(await replay()).toBe(first);

    await tab.goto("events?deadIn=*&state=pending");
    expect(await tab.getByRole("link", { name: /^Replay/ }).innerText()).toBe("Replay all its dead runs…");
  });

  test.each([
    ["events?type=*.paid", /works only at the end.*there are: order\.paid/],
    ["events?type=order.payed", /No kept event has the type "order.payed".*there are: order\.paid/],
    ["events?deadIn=bil", /No registered handler has the name "bil".*there are: bill/],
    ["events?source=shop", /no source "shop".*there are: shops/],
    ["events?tenant=Acme", /No kept event or rejection has the tenant "Acme"/],
    ["rejections?code=mismatch", /no rejection code "mismatch".*there are: signature_mismatch/],
    ["entities?status=Declined", /No recent entity has the status "Declined".*there are: declined/],
  ])("%s gives a hint in the console and the API", async (address, hint) => {
    expect((await app.api.call(`/${address}`)).body).toMatchObject({ items: [], hints: [expect.stringMatching(hint)] });
    expect((await (await app.request(`/${address}`)).text()).replaceAll("&quot;", '"')).toMatch(hint);
  });

  test("known names give no hint, even if they match nothing together", async () => {
    const query = { source: "kyc", tenant: "acme", type: "order.*", deadIn: "*", retryingIn: "bill" };
    expect(await app.api.get("/events", query)).toMatchObject({ items: [], hints: [] });
  });

  test.each([
    "events list --type *.paid",
    "events export --type *.paid",
    "replay --handler bill --type *.paid",
    "cancel --handler bill --type *.paid",
    "rejections list --source kcy",
    "entities list --status decline",
    "dead-runs --handler bil",
  ])("`%s` gives a hint", async (line) => {
    const { stdout, stderr } = await app.command(...line.split(" "));
    expect(stdout + stderr).toContain("Nearest first, there are:");
  });

  test("each list's form shows every filter of its address", async () => {
    const tab = await tabOf("viewer");
    const { paths } = await app.api.get("/openapi.json");
    const samples = { state: "dead", ordering: "stale", mode: "own", conflict: "true", until: "1m", since: "2h" };
    for (const list of ["events", "rejections", "entities"]) {
      const names = paths[`/${list}`].get.parameters.map(({ name }) => name);
      const filters = names.filter((name) => !["cursor", "limit", "count"].includes(name));
      const query = Object.fromEntries(filters.map((name) => [name, samples[name] ?? "1"]));
      await tab.goto(`${list}?${new URLSearchParams(query)}`);
      expect(await tab.locator(".filters").evaluate((form) => Object.fromEntries(new FormData(form)))).toEqual(query);
    }
  });

  test("a count that is stopped is not shown as zero, and does not hide what a list leaves out", async () => {
    let reply;
    await app.sql.begin(async (tx) => {
      await tx`lock table hookwell_private.runs`;
      reply = app.request("/events?state=dead");
      // Postgres reports a cancellation as it reports a timeout.
      const counting = () => app.sql`
        select pid from pg_stat_activity
        where datname = current_database() and wait_event_type = 'Lock' and query like '%) found%'`;
      await expect.poll(counting).toHaveLength(2);
      for (const { pid } of await counting()) await app.sql`select pg_cancel_backend(${pid})`;
      await expect.poll(counting).toHaveLength(0);
    });
    expect(await (await reply).text()).toMatch(/Counting the events took too long.*could not all be counted/s);
  });

  test("each row of a timeline names its rule, and an operator sees an unusable time", async () => {
    const tab = await tabOf("operator");
    await tab.goto(TIMELINE);
    const quoted = "The value is '<b>last `Tuesday`‹U+202E›'";
    expect(await tab.locator(".timeline > li").allInnerTexts()).toEqual([
      expect.stringMatching(/Arrived 4th.*won only by its greater key/s),
      expect.stringMatching(/Arrived 2nd.*gave its entity the first state/s),
      expect.stringMatching(/Arrived 5th.*lost only by its lesser key/s),
      expect.stringMatching(/Arrived 3rd.*over 24 hours after.*The value is '2099-01-01T00:00:00Z'/s),
      expect.stringContaining(quoted),
    ]);
    const { id } = await app.api.event("unreadable");
    await tab.goto(`events/${id}`);
    expect(await text(tab, "#summary")).toContain(quoted);
    for (const line of ["entities show kyc verification v1", `events show ${id}`]) {
      expect(await cli(line)).toMatch(/not a time.*The value is '<b>last `Tuesday`[^\u202e]+'/);
    }
  });

  test("an unusable time is part of the payload: audited, hidden from viewers, and gone with the body", async () => {
    await app.deliver(kyc, statusUpdate("v2", "created", "Whitsun", { id: "private" }));
    await app.drained();
    const [{ id }] = (await app.api.get("/events", { key: "private" })).items;
    const [timeline, event] = [`/${TIMELINE.replace("v1", "v2")}`, `/events/${id}`];
    async function quotes(role, path) {
      const reply = await app.request(path, { headers: { authorization: `Bearer ${TOKENS[role]}` } });
      expect(reply.status).toBe(200);
      return (await reply.text()).includes("Whitsun");
    }
    expect(await quotes("operator", timeline)).toBe(true);
    expect((await app.api.get("/changes")).items[0]).toMatchObject({ action: "read", request: { event: id } });
    for (const path of [timeline, event, `/api/v1${event}`, "/api/v1/entity?source=kyc&kind=verification&id=v2"]) {
      expect(await quotes("viewer", path), path).toBe(false);
    }
    expect(await dumpTables(app.sql)).not.toContain("Whitsun");

    const withoutKey = await app.launch({ ...config, encryption: { keys: [Buffer.alloc(32, 8).toString("base64")] } });
    expect((await withoutKey.request(timeline)).status).toBe(200);
    await app.sql`update hookwell_private.events set body = null, headers = null where id = ${id}`;
    expect([await quotes("operator", timeline), await quotes("operator", event)]).toEqual([false, false]);
  });
});
