// The child process of AloneLanes. The worker holds the claim; this only calls the handler and commits.
import { loadHandlers } from "@hookwell/core";
import { openDatabase, openHandlerPool } from "@hookwell/db";
import { createLog, loadProject, untilSignal } from "@hookwell/service";
import type { ToChild } from "./alone.ts";
import { type Attempt, attemptsHere, failureFrom } from "./attempt.ts";
import { exitOnCrash } from "./crash.ts";
import { PoolShares } from "./pool-shares.ts";

process.on("disconnect", () => process.exit(0));
// A terminal signals the whole group, but it is the worker that decides when this ends.
void untilSignal();

process.once("message", async ({ configFile, databaseUrl, logLevel }: Extract<ToChild, { kind: "set-up" }>) => {
  const log = createLog("worker", logLevel);
  exitOnCrash(log);
  const { config, directory } = await loadProject(configFile);
  const handlers = await loadHandlers(config);
  // Nothing here may wait for Postgres: a child that fails to start sends its run back to the worker.
  const sql = openDatabase(databaseUrl, { name: "worker", connections: 1, timeoutSeconds: 10 });
  const pool = openHandlerPool(databaseUrl, 1, config.drizzle.casing);
  const start = attemptsHere({ sql, pool, shares: new PoolShares(1, []), log, directory });
  let attempt: Attempt | undefined;

  process.on("message", async (message: ToChild) => {
    if (message.kind === "interrupt") attempt?.interrupt(message.why);
    if (message.kind !== "attempt") return;
    const handler = handlers.find(({ name }) => name === message.handler);
    attempt = handler && start(handler, message.run);
    process.send?.((await attempt?.result) ?? failureFrom(new Error("The config file no longer has this handler.")));
  });
  process.send?.("ready");
});
