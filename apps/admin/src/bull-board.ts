import { createBullBoard } from "@bull-board/api";
import type { BaseAdapter } from "@bull-board/api/baseAdapter";
import { HonoAdapter } from "@bull-board/hono";
import { serveStatic } from "@hono/node-server/serve-static";
import type { Queues } from "@hookwell/queue";
import { Hono } from "hono";
import { BULL_BOARD_POLICY } from "./access/headers.ts";
import { assetUrl } from "./console/assets/assets.ts";
import { refuse } from "./console/parts/problem.tsx";
import type { AdminEnv } from "./env.ts";
import { rootOf } from "./path-prefix.ts";

/** Removes the fonts that the page would fetch from Google, and sets its base URL to the current path prefix. */
function adaptPage(html: string, root: string): string {
  return html
    .replace(/<link href="https:[^>]*>/g, "")
    .replace(/<base [^>]*>/, `<base href="${root}queues/"><script src="../${assetUrl("bull-board.js")}"></script>`);
}

/** Bull Board, to be mounted at /queues. */
export function createBoard(queues: Queues, listQueues: () => Promise<BaseAdapter[]>): Hono<AdminEnv> {
  const serverAdapter = new HonoAdapter(serveStatic).setBasePath("/queues");
  const uiConfig = {
    boardTitle: "Hookwell queues",
    miscLinks: [{ text: "Console", url: "../" }],
    environment: { label: "Job counts are capped", color: "#0f6b66", textColor: "#fff" },
  };
  const board = createBullBoard({ queues: [], serverAdapter, options: { uiConfig } });

  return new Hono<AdminEnv>()
    .use(async (c, next) => {
      // Bull Board's own read-only mode is per queue, and leaves its other routes open.
      if (!["GET", "HEAD"].includes(c.req.method)) {
        const detail = "Bull Board is read-only. Pause, replay and cancel from the console or the command line.";
        return refuse(c, { status: 405, code: "read_only", detail });
      }
      if (c.req.path.startsWith("/queues/static/")) {
        await next();
        return c.header("cache-control", "private, max-age=3600");
      }
      const isUnreachable = await queues.ping().then(
        () => false,
        () => true,
      );
      if (isUnreachable) {
        const detail = "The queue's server is unreachable. Events are safe in Postgres, where workers still find them.";
        return refuse(c, { status: 503, code: "unavailable", detail });
      }
      board.replaceQueues(await listQueues());
      await next();
      if (!c.res.headers.get("content-type")?.startsWith("text/html")) return;
      const page = adaptPage(await c.res.text(), rootOf(c));
      c.res = c.html(page, 200, { "content-security-policy": BULL_BOARD_POLICY });
    })
    .route("/", serverAdapter.registerPlugin());
}
