import { expect, onTestFinished, test } from "vitest";
import { hasChromium, launchBrowser, openTab } from "../harness/browser.ts";
import { ADMIN_TOKEN } from "../harness/stack.ts";
import { order, shop, start } from "./shop.ts";

const ZOE = "<b>zoe</b> & co";

test.runIf(hasChromium)("an operator adds an offered subject, and then erases a whole tenant", async () => {
  const source = shop("shop", { secrets: "s", tenants: { from: ({ payload }) => payload.shop } });
  const app = await start({ sources: [source] });
  const drafts = [
    ["order", ["c7", ZOE]],
    ["fulfilment", [null, ZOE]],
    ["his", ["c8"]],
  ];
  await app.send(
    source,
    ...drafts.map(([id, who]) => order(id, who, { shop: "acme" })),
    order("elsewhere", ["c7"], { shop: "other" }),
  );
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const extraHTTPHeaders = { authorization: `Bearer ${ADMIN_TOKEN}` };
  const { tab, troubles } = await openTab(browser, `${app.adminUrl}/`, { extraHTTPHeaders });
  const press = (name) =>
    Promise.all([tab.waitForEvent("load"), tab.getByRole("button", { name, exact: true }).click()]);
  const summary = () => tab.locator("#confirm h2").innerText();
  async function confirm() {
    await press("Erase for good");
    await tab.getByRole("heading", { name: "Erasure receipt" }).waitFor();
  }

  await tab.goto("erase");
  await tab.getByLabel("Subject", { exact: true }).fill("c7");
  await tab.getByLabel("Tenant", { exact: true }).fill("acme");
  await press("Preview");
  expect(await summary()).toMatch(/^Under tenant acme, erase 1 event/);
  await tab.getByLabel(`Also ${ZOE} (1 more)`).check();
  await press("Preview");
  expect(await summary()).toMatch(/^Under tenant acme, erase 2 events/);
  expect(await tab.getByLabel(`Also ${ZOE}`).isChecked()).toBe(true);
  await confirm();
  expect(await app.withBodies()).toEqual(["elsewhere", "his"]);

  await tab.goto("erase");
  await tab.getByLabel("Tenant", { exact: true }).fill("acme");
  await press("Preview");
  expect(await summary()).toMatch(/^Erase the whole tenant acme: 1 event/);
  await confirm();
  expect([await app.withBodies(), troubles]).toEqual([["elsewhere"], []]);
});
