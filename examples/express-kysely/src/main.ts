import express from "express";
import { createHookwell } from "hookwell/server";
import { db } from "./database";
import config from "./webhooks";

const hookwell = createHookwell(config);
const app = express();

// Before any body parser, because a signature covers the exact bytes that were sent.
app.use(hookwell.node);
app.use(express.json());

app.get("/verifications", async (_request, response) => {
  response.json(await db.selectFrom("verifications").selectAll().execute());
});

async function main() {
  await hookwell.migrate();
  await hookwell.startWorker();
  const server = app.listen(Number(process.env.PORT ?? 3000), process.env.HOST ?? "127.0.0.1");
  process.once("SIGTERM", async () => {
    server.close();
    await hookwell.stop();
    await db.destroy();
  });
}

void main();
