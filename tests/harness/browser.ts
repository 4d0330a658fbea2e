import { findProgram } from "@hookwell/local";

// The same engine, without the toolbar that the full browser builds for each window. It needs a third of the CPU.
const executablePath = findProgram("chromium-headless-shell") ?? findProgram("chromium");
export const hasChromium = executablePath !== undefined;

export async function launchBrowser(args = []) {
  const { chromium } = await import("playwright-core");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", ...args] });
}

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
