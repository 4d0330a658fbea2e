import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { hasChromium, launchBrowser, openTab } from "../harness/browser.ts";
import { createEffects, KYC, kyc, statusUpdate } from "../harness/kyc.ts";
import { startPrefixProxy } from "../harness/prefix-proxy.ts";
import { createStack } from "../harness/stack.ts";

const config = `${KYC}
export default defineConfig({ sources: [kyc], handlers: [
  kyc.onLatest("verification", { name: "update-customer", async run({ entity, tx }) {
    const outages = await tx.execute(sql\`select from outages\`);
    if (outages.length > 0) throw new PermanentError("The CRM refused " + entity.status);
    await tx.execute(sql\`insert into effects (entity, status) values (\${entity.id}, \${entity.status})\`);
  } }),
] });`;

describe.runIf(hasChromium)("the console in a browser", () => {
  let stack, ingest, admin, browser, stop;
  beforeAll(async () => {
    stack = await createStack({ config, cleanUp: (end) => (stop = end) });
    await createEffects(stack.sql);
    await stack.sql`create table outages as select 1 as n`;
    [ingest, admin, browser] = await Promise.all([stack.ingest(), stack.admin(), launchBrowser(), stack.worker()]);
  });
  afterAll(() => Promise.all([browser?.close(), stop()]));

  async function signedIn(base = `${admin.url}/`, path = "./") {
    const { tab, troubles } = await openTab(browser, base);
    onTestFinished(() => tab.close());
    await tab.goto(path);
    await tab.getByLabel("Admin token").fill(admin.token);
    await tab.keyboard.press("Enter");
    await tab.getByRole("button", { name: "Sign out" }).waitFor();
    await tab.waitForLoadState();
    return { tab, troubles };
  }

  async function deliver(update) {
    expect((await ingest.deliver(kyc, update)).status).toBe(200);
    await stack.drained();
  }

  test("an empty overview gives the first command, and refreshes without moving the focus", async () => {
    const { tab } = await signedIn();
    await tab.getByText("npx hookwell send kyc").waitFor();
    await tab.getByRole("link", { name: "Jobs in Bull Board" }).focus();
    await deliver(statusUpdate("first", "approved", "2026-01-01T11:00:00Z"));
    await tab.getByText("The CRM refused approved").waitFor();
    expect(await tab.evaluate(() => document.activeElement.textContent)).toBe("Jobs in Bull Board");
  });

  test("markup in a delivery stays text on every page that shows it", async () => {
    const markup = `"><img src=x onerror="window.hit=1"><script>window.hit=1</script>`;
    const update = statusUpdate(`../${markup}`, `${markup}\u202edevorppa`, "2026-01-01T11:00:00Z", { id: markup });
    Object.assign(update.payload, { name: "محمد عبد الله", filler: "x".repeat(3_000_000) });
    await deliver(update);
    const [{ id }] = await stack.sql`select id from hookwell.events where key = ${markup}`;

    const { tab, troubles } = await signedIn();
    const searches = ["../", "user_../"].map((start) => `search?q=${encodeURIComponent(start + markup)}`);
    for (const path of ["./", "events", "entities", ...searches, `events/${id}`]) {
      await tab.goto(path);
      const text = await tab.locator("main").textContent();
      expect(text, path).toContain(`"><img src=x`);
      expect(text, path).not.toContain("\u202e");
      expect(text.length).toBeLessThan(200_000);
      expect(await tab.evaluate(() => [window.hit, document.querySelector("main :is(img, script)")])).toEqual([
        undefined,
        null,
      ]);
    }
    expect(await tab.locator("#body bdi").allTextContents()).toEqual(["محمد عبد الله"]);
    const download = await admin.request(`/events/${id}/body`);
    expect(download.headers.get("content-type")).toBe("application/octet-stream");
    expect(await download.json()).toEqual(update.payload);
    expect(troubles).toEqual([]);
  });

  test("an operator finds an entity, reads its timeline and replays its dead run", async () => {
    await deliver(statusUpdate("v1", "approved", "2026-01-01T11:00:00Z"));
    await deliver(statusUpdate("v1", "in_review", "2026-01-01T10:00:00Z"));
    const { tab, troubles } = await signedIn();
    await tab.keyboard.press("/");
    await tab.keyboard.type("v1\n");
    await tab.getByRole("heading", { name: "Handlers" }).waitFor();
    await tab.waitForLoadState();
    expect(await tab.locator(".timeline > li").allInnerTexts()).toEqual([
      expect.stringMatching(/Changed 2nd.*Arrived 1st.*approved.*applied.*winner.*dead/s),
      expect.stringMatching(/Changed 1st.*Arrived 2nd.*in_review.*stale/s),
    ]);

    await tab.locator(".timeline .winner a").click();
    await tab.getByText("The CRM refused approved").first().waitFor();
    await stack.sql`delete from outages`;
    await tab.getByRole("button", { name: "Replay update-customer" }).click();
    await tab.locator("h1").getByText("done").waitFor();
    expect(await stack.sql`select entity, status from effects`).toEqual([{ entity: "v1", status: "approved" }]);
    expect(troubles).toEqual([]);
  });

  test("a bulk replay is counted first, and an edit withdraws the count", async () => {
    await deliver(statusUpdate("v2", "approved", "2026-01-01T11:00:00Z"));
    const effects = () => stack.sql`select status from effects where entity = 'v2'`;
    const before = (await effects()).length;
    const { tab } = await signedIn(undefined, "handlers/replay?handler=update-customer&includeDone=on");
    await tab.getByLabel("Entity id", { exact: true }).fill("v2");
    expect(await tab.locator("#confirm").count()).toBe(0);
    await tab.getByRole("button", { name: "Count" }).click();
    expect(await tab.locator("#confirm h2").textContent()).toMatch(/\b1\b/);
    expect(await effects()).toHaveLength(before);
    await tab.getByRole("button", { name: "Replay" }).click();
    await tab.locator("h1").getByText("done").waitFor();
    await expect.poll(effects).toHaveLength(before + 1);
  });

  test("keys are seeded from a file as an editor saves it", async () => {
    const { tab } = await signedIn(undefined, "seed");
    const buffer = Buffer.from("\ufeffold-1\r\n\r\n old-2 \r\n");
    await tab.getByLabel("Or a text file").setInputFiles({ name: "keys.txt", mimeType: "text/plain", buffer });
    await tab.getByRole("button", { name: "Count" }).click();
    await tab.getByRole("button", { name: "Seed" }).click();
    await tab.locator("h1").getByText("done").waitFor();
    for (const id of ["old-1", "old-2"])
      expect((await ingest.deliver(kyc, { id })).body).toEqual({ status: "duplicate" });
  });

  test.each([true, false])("pages, forms and Bull Board work under /ops/ (stripped: %s)", async (strips) => {
    const proxy = await startPrefixProxy(admin.url, { strips });
    onTestFinished(proxy.stop);
    const { tab, troubles } = await signedIn(proxy.url, "handlers/cancel?handler=update-customer");
    expect(tab.url()).toBe(`${proxy.url}handlers/cancel?handler=update-customer`);
    expect(await tab.context().cookies()).toMatchObject([{ path: "/ops", httpOnly: true }]);
    await tab.goto("handlers");
    for (const name of ["Pause", "Resume"]) await tab.getByRole("button", { name }).click();
    await tab.getByRole("button", { name: "Pause" }).waitFor();
    expect((await tab.goto("api/v1/events")).status()).toBe(200);

    await tab.goto("./");
    await tab.getByRole("link", { name: "Bull Board", exact: true }).click();
    await tab.getByRole("link", { name: "handler-update-customer" }).first().click();
    await tab.waitForURL(`${proxy.url}queues/queue/handler-update-customer*`);
    await tab.reload();
    await tab.getByRole("link", { name: "events-kyc" }).first().waitFor();

    await tab.goto("audit");
    await tab.getByRole("button", { name: "Sign out" }).click();
    await tab.getByLabel("Admin token").waitFor();
    expect(await tab.context().cookies()).toEqual([]);
    expect(troubles).toEqual([]);
    expect(proxy.urls.join()).not.toContain(admin.token);
  });
});
