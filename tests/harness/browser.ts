import { findProgram } from "@hookwell/local";
import { chromium } from "playwright-core";

const executablePath = findProgram("chromium");
export const hasChromium = executablePath !== undefined;

export const launchBrowser = () => chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });

/** A tab with no cookies, which notes in `troubles` whatever leaves `base`, fails, or breaks the page's policy. */
export async function openTab(browser, base, options = {}) {
  const tab = await browser.newPage({ baseURL: base, ...options });
  const troubles = [];
  await tab.route(
    (url) => !url.href.startsWith(base),
    (route) => {
      troubles.push(`left for ${route.request().url()}`);
      return route.abort();
    },
  );
  tab.on("response", (reply) => reply.status() > 401 && troubles.push(`${reply.status()} from ${reply.url()}`));
  tab.on("console", (line) => /Content.Security.Policy/i.test(line.text()) && troubles.push(line.text()));
  tab.on("pageerror", (error) => troubles.push(error.message));
  return { tab, troubles };
}
