import { createHash } from "node:crypto";
import { Hono } from "hono";
import { BULL_BOARD_SCRIPT, CONSOLE_SCRIPT } from "./scripts.ts";
import { SIGN_IN_SCRIPT } from "./sign-in-script.ts";
import { CONTENT } from "./style-content.ts";
import { FIGURES } from "./style-figures.ts";
import { FRAME } from "./style-frame.ts";

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">
<rect width="32" height="32" rx="8" fill="#0f6b66"/>
<g fill="none" stroke="#fff" stroke-width="2.6" stroke-linecap="round">
<circle cx="20" cy="8.5" r="2.2"/><path d="M20 11v9a5 5 0 0 1-10 0v-3l2.5 2"/></g></svg>`;

const asset = (type: string, text: string) => ({
  text,
  type: `${type}; charset=utf-8`,
  version: createHash("sha256").update(text).digest("hex").slice(0, 10),
});

// The assets are strings in modules instead of files, so that a bundler always includes them.
const ASSETS = {
  "console.css": asset("text/css", FRAME + CONTENT + FIGURES),
  "console.js": asset("text/javascript", CONSOLE_SCRIPT),
  "sign-in.js": asset("text/javascript", SIGN_IN_SCRIPT),
  "bull-board.js": asset("text/javascript", BULL_BOARD_SCRIPT),
  "icon.svg": asset("image/svg+xml", ICON),
};

export const assetUrl = (name: keyof typeof ASSETS) => `assets/${name}?v=${ASSETS[name].version}`;

/** Open to all, since the sign-in page needs them. */
export const assetRoutes = new Hono();
for (const [name, { text, type, version }] of Object.entries(ASSETS)) {
  assetRoutes.get(`/${name}`, (c) => {
    // During a rolling deploy, a request for another version's asset may arrive here. It must not be cached.
    const cache = c.req.query("v") === version ? "max-age=31536000, immutable" : "no-store";
    return c.body(text, 200, { "content-type": type, "cache-control": cache });
  });
}
