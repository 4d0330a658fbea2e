// What a browser does to a page: it submits twice, goes back, reloads, and keeps old tabs. Every request goes through a
// TLS proxy, under a prefix, to two admin replicas in turn, so no step can rely on the process that served the last one.
import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { Passes } from "../../apps/admin/src/access/passes.ts";
import { pem, RSA, SIGNING_CERTIFICATE } from "../authentication/mock-vendor.ts";
import { hasChromium, launchBrowser } from "../harness/browser.ts";
import { createEffects, KYC, kyc, plainEvent } from "../harness/kyc.ts";
import { apiOf } from "../harness/operator.ts";
import { startPrefixProxy } from "../harness/prefix-proxy.ts";
import { ADMIN_TOKEN, createStack } from "../harness/stack.ts";

const config = `${KYC}
export default defineConfig({ sources: [kyc], handlers: [
  kyc.onEvery("*", { name: "crm.sync", run: ({ event, tx }) => tx.execute(sql\`insert into effects (key) values (\${event.key})\`) }),
] });`;

describe.runIf(hasChromium)("behind a TLS proxy with two replicas", () => {
  let stack, ingest, api, proxy, browser, stop;
  afterAll(() => Promise.all([browser?.close(), proxy?.stop(), stop?.()]));
  beforeAll(async () => {
    stack = await createStack({ config, cleanUp: (end) => (stop = end) });
    await createEffects(stack.sql);
    const started = await Promise.all([stack.admin(), stack.admin(), stack.ingest(), launchBrowser(), stack.worker()]);
    [, , ingest, browser] = started;
    api = apiOf(started[0]);
    const tls = { key: pem(RSA.privateKey), cert: SIGNING_CERTIFICATE };
    proxy = await startPrefixProxy([started[0].url, started[1].url], { strips: true, tls });
  });

  /** A tab of a browser with no cookies. */
  async function openBrowser() {
    const context = await browser.newContext({ baseURL: proxy.url, ignoreHTTPSErrors: true });
    onTestFinished(() => context.close());
    return context.newPage();
  }

  /** Clicks, and waits for the page that it leads to. */
  const press = (tab, name) =>
    Promise.all([tab.waitForEvent("load"), tab.getByRole("button", { name, exact: true }).click()]);

  async function signIn(tab) {
    await tab.getByLabel("Admin token").fill(ADMIN_TOKEN);
    await press(tab, "Sign in");
  }

  async function signedIn(path) {
    const tab = await openBrowser();
    await tab.goto(path);
    await signIn(tab);
    return tab;
  }

  async function anotherTab(tab, path) {
    const other = await tab.context().newPage();
    await other.goto(path);
    return other;
  }

  /** Has an event handled, and returns the address of the preview that would run it again. */
  async function finished(key) {
    await ingest.deliver(kyc, plainEvent("paid", key, { externalUserId: key }));
    await stack.drained();
    return `handlers/replay?handler=crm.sync&key=${key}&includeDone=on`;
  }

  async function outcome(key) {
    await stack.drained();
    const changes = (await api.get("/changes")).items.filter(({ request }) => request.key === key);
    return { changes: changes.length, effects: (await stack.sql`select from effects where key = ${key}`).length };
  }

  test("a second click on Replay, while the first answer is on its way, changes nothing", async () => {
    const tab = await signedIn(await finished("clicks"));
    // With no content for an answer the browser stays on the page, as it does while it waits.
    const dropAnswer = async (route) => {
      await route.fetch({ maxRedirects: 0 });
      await route.fulfill({ status: 204 });
    };
    await tab.route("**/handlers/replay", dropAnswer, { times: 1 });
    await tab.getByRole("button", { name: "Replay" }).click({ noWaitAfter: true });
    await expect.poll(() => outcome("clicks")).toEqual({ changes: 1, effects: 2 });
    await press(tab, "Replay");
    expect(await tab.locator("main").innerText()).toContain("Queued 1 run of crm.sync.");
    expect(await outcome("clicks")).toEqual({ changes: 1, effects: 2 });
  });

  test("Back and reload do not offer a change again", async () => {
    const tab = await signedIn(await finished("back"));
    await tab.reload();
    await press(tab, "Replay");
    const receipt = tab.url();
    await tab.reload();
    await stack.drained();
    await tab.goBack();
    expect(await tab.locator("#confirm").innerText()).toMatch(/^Already confirmed, as change \d+/);
    await tab.reload();
    expect(await tab.getByRole("button", { name: "Replay" }).count()).toBe(0);
    await tab.goForward();
    expect([tab.url(), await outcome("back")]).toEqual([receipt, { changes: 1, effects: 2 }]);
  });

  test("two tabs that counted the same runs repeat them once", async () => {
    const path = await finished("tabs");
    const first = await signedIn(path);
    const second = await anotherTab(first, path);
    await press(first, "Replay");
    await stack.drained();
    await press(second, "Replay");
    expect(await second.locator("main").innerText()).toMatch(/Queued 0 runs.*Skipped 1/);
    expect((await outcome("tabs")).effects).toBe(2);
  });

  test("an erasure's preview survives a reload, and its subject is in no address", async () => {
    await finished("private-person");
    const tab = await signedIn("erase");
    await tab.getByLabel("Subject", { exact: true }).fill("private-person ");
    await press(tab, "Preview");
    await tab.reload();
    expect(await tab.locator("#confirm h2").innerText()).toMatch(/^Erase 1 event/);
    await press(tab, "Erase for good");
    await tab.getByRole("heading", { name: "Erasure receipt" }).waitFor();
    await tab.goBack();
    expect(await tab.locator("#confirm").innerText()).toMatch(/^Already confirmed/);
    expect(proxy.urls.join()).not.toContain("private-person");
  });

  const upload = (tab, text) =>
    tab
      .getByLabel("Or a text file")
      .setInputFiles({ name: "keys.csv", mimeType: "text/csv", buffer: Buffer.from(text) });

  test("a wrong file is refused beside the form, and one that is too large before it is sent", async () => {
    const tab = await signedIn("seed");
    await upload(tab, "ref,handled_at\nold-1,2026-01-01\n");
    await press(tab, "Count");
    expect(await tab.getByRole("alert").innerText()).toMatch(/has 2 columns.*"ref"/);

    const problem = () => tab.getByLabel("Or a text file").evaluate((input) => input.validationMessage);
    await upload(tab, "k\n".repeat(8_500_000));
    expect(await problem()).toMatch(/over 16 MB/);
    await upload(tab, "ref,handled_at\nold-1,2026-01-01\n");
    await tab.getByLabel("Column of keys").fill("ref");
    await press(tab, "Count");
    await press(tab, "Seed");
    expect((await ingest.deliver(kyc, { id: "old-1" })).body).toEqual({ status: "duplicate" });
  });

  test("the confirmation of a large file does not carry its keys", async () => {
    const tab = await signedIn("seed");
    await upload(tab, Array.from({ length: 5000 }, () => randomUUID()).join("\r\n"));
    await press(tab, "Count");
    const [confirmation] = await Promise.all([tab.waitForRequest("**/seed/start"), press(tab, "Seed")]);
    expect(confirmation.postData().length).toBeLessThan(200);
    await tab.getByText("Seeded 5,000 keys").waitFor();
  });

  test.each(["?range=1h", "events?state=dead#main", "queues/", "queues/queue/handler-crm.sync?status=failed"])(
    "signing in from the deep link %s leads there, with a cookie for HTTPS alone",
    async (path) => {
      const tab = await signedIn(`./${path}`);
      expect(tab.url()).toBe(proxy.url + path);
      await (path.startsWith("queues") ? tab.getByText("handler-crm.sync") : tab.locator("h1")).first().waitFor();
      expect(await tab.context().cookies()).toMatchObject([{ secure: true, httpOnly: true, path: "/ops" }]);
    },
  );

  test("the sign-in link leaves the address and the history, even if it is opened while signed in", async () => {
    const link = `sign-in#${new Passes(ADMIN_TOKEN).issue("link")}`;
    const tab = await openBrowser();
    for (const _ of ["signed out", "signed in"]) {
      await tab.goto(link, { waitUntil: "commit" });
      await tab.waitForURL(proxy.url);
      await tab.goto("audit");
    }
    await press(tab, "Sign out");
    const { entries } = await (await tab.context().newCDPSession(tab)).send("Page.getNavigationHistory");
    expect(entries.filter(({ url }) => url.includes("#"))).toEqual([]);
    for (const _ of ["audit", "overview"]) {
      await tab.goBack();
      await tab.getByLabel("Admin token").waitFor();
    }
    expect(await tab.context().cookies()).toEqual([]);
  });

  test("a tab from an earlier session cannot make a change, but can sign out on every replica", async () => {
    const old = await signedIn("erase");
    const [form, fresh] = [await anotherTab(old, await finished("old-tab")), await anotherTab(old, "audit")];
    await press(fresh, "Sign out");
    await signIn(fresh);
    const cookies = await fresh.context().cookies();
    await press(form, "Replay");
    expect(await form.locator("main").innerText()).toContain("did not come from a current console page");
    await press(old, "Sign out");

    await fresh.context().addCookies(cookies);
    for (const _ of ["one", "other"]) expect((await fresh.request.get("api/v1/events")).status()).toBe(401);
    expect(await outcome("old-tab")).toEqual({ changes: 0, effects: 1 });
  });
});
