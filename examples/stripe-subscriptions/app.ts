import { createServer } from "node:http";
import { createHookwell } from "hookwell/server";
import config from "./hookwell.config.ts";
import { successPage } from "./success-page.ts";

const hookwell = createHookwell(config, { adminPath: "/hookwell" });
await hookwell.migrate();
await hookwell.startWorker();

const server = createServer((request, response) =>
  hookwell.node(request, response, async () => {
    const { pathname, searchParams } = new URL(request.url ?? "", "http://localhost");
    const sessionId = searchParams.get("session_id");
    response.setHeader("content-type", "text/plain; charset=utf-8");
    if (pathname !== "/success" || !sessionId) return void response.writeHead(404).end("Not found.");
    try {
      response.end(await successPage(hookwell, sessionId));
    } catch (error) {
      if (Object(error).code === "not_found") return void response.writeHead(404).end("Not found.");
      console.error("The success page failed:", String(error));
      response.writeHead(502).end("We could not look up your checkout. Reload this page in a moment.");
    }
  }),
);
server.listen(Number(process.env.PORT ?? 3000), () => console.log("Listening:", JSON.stringify(server.address())));
