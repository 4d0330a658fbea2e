import { defineConfig, defineTask, PermanentError } from "hookwell";
import { expect, onTestFinished, test } from "vitest";
import { hasChromium, launchBrowser, openTab } from "../harness/browser.ts";
import { startInProcess } from "../harness/in-process.ts";
import { ADMIN_TOKEN } from "../harness/stack.ts";
import { HOUR_MS, orders, status } from "./site.ts";

test.runIf(hasChromium)(
  "an event's page shows its tasks, an entity's page its timers, and both can act on them",
  async () => {
    const source = orders();
    const markup = '<img src=x onerror="window.hit=1">';
    const mail = defineTask({
      name: "mail",
      run: ({ replay }) => replay || Promise.reject(new PermanentError("No mailbox.")),
    });
    const handlers = [
      mail,
      source.onEvery("*", {
        name: "thank",
        run: ({ enqueue }) =>
          Promise.all([
            ...Array.from({ length: 600 }, () => enqueue(mail, 0, { delayMs: HOUR_MS })),
            enqueue(mail, markup),
          ]),
      }),
      source.onStuck("order", { name: "remind", statuses: ["open"], afterMs: 24 * HOUR_MS, run() {} }),
    ];
    const viewer = { role: "viewer", token: "a-token-that-only-views-things" };
    const site = await startInProcess(
      defineConfig({ sources: [source], handlers, admin: { tokens: { viewer } } }),
      onTestFinished,
    );
    await site.deliver(source, { payload: status("o1", "open", 1.5) });
    await site.drained();
    await site.api.change("/cancel", { handler: "mail", state: "pending" });
    for (const path of ["/events/1", "/api/v1/events/1"]) {
      const reply = await site.request(path, { headers: { authorization: `Bearer ${viewer.token}` } });
      expect(await reply.text()).toSatisfy((text) => text.includes("mail") && !text.includes("onerror"));
    }

    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const { tab, troubles } = await openTab(browser, `${site.adminUrl}/`);
    await tab.goto("handlers");
    await tab.getByLabel("Admin token").fill(ADMIN_TOKEN);
    await tab.keyboard.press("Enter");
    await tab.getByRole("link", { name: "1 scheduled in remind" }).waitFor();
    await tab.getByRole("link", { name: "1 scheduled in remind" }).click();
    await tab.getByRole("link", { name: "order.updated" }).click();
    // A click returns when the next page begins to arrive, and until its end another row is the last.
    await tab.waitForLoadState();
    expect(
      await tab
        .getByLabel(/^Data of task/)
        .last()
        .textContent(),
    ).toBe(JSON.stringify(markup));
    await tab.getByRole("button", { name: "Replay mail" }).last().click();
    await expect
      .poll(() => site.sql`select state from hookwell.runs where handler = 'mail' and state <> 'cancelled'`)
      .toEqual([{ state: "done" }]);

    await tab.goto("entities/timeline?source=shop&kind=order&id=o1");
    expect(await tab.getByRole("row", { name: /remind/ }).textContent()).toMatch(/in 22\sh.*scheduled/);
    await tab.getByRole("link", { name: "Cancel remind" }).click();
    await tab.getByText("Cancel 1 waiting or dead run of remind.").waitFor();
    expect(troubles).toEqual([]);
  },
);
