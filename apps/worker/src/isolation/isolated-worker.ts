// The child process of crash isolation. The worker holds the claims; this only calls handlers and commits.
import { loadHandlers } from "@hookwell/core";
import { Keyring, openDatabase } from "@hookwell/db";
import { createLog, encryptionKeys, loadProject, untilSignal } from "@hookwell/service";
import { openHandlerPool } from "@hookwell/tx";
import { exitOnCrash } from "../exit-on-crash.ts";
import { inProcessAttempts } from "../run/attempt.ts";
import { type Attempt, failureFrom } from "../run/outcomes.ts";
import { PoolShares } from "../run/pool-shares.ts";
import type { ChildSetUp, FromChild, ToChild } from "./messages.ts";

const answer = (message: FromChild) => process.send?.(message);

process.on("disconnect", () => process.exit(0));
// Ctrl-C signals the whole process group, but only the worker decides when this process ends.
void untilSignal();

process.once("message", async ({ configFile, databaseUrl, logLevel, handlers: names }: ChildSetUp) => {
  const log = createLog("worker", logLevel);
  exitOnCrash(log);
  const { config, directory } = await loadProject(configFile);
  const handlers = await loadHandlers(config);
  // Nothing here may wait for Postgres, because a child that fails to start sends its runs back to the worker.
  const sql = openDatabase(databaseUrl, { name: "worker", connections: 1, timeoutSeconds: 10 });
  const keyring = new Keyring(encryptionKeys({ config, directory }));
  const pool = openHandlerPool(databaseUrl, config.poolSize, config.drizzle.casing);
  const start = inProcessAttempts({
    sql,
    keyring,
    pool,
    shares: new PoolShares(config.poolSize, names),
    log,
    directory,
  });
  const attempts = new Map<number, Attempt>();

  process.on("message", async (message: ToChild) => {
    const { id } = message;
    if (message.kind === "interrupt") return attempts.get(id)?.interrupt(message.why);
    const handler = handlers.find(({ name }) => name === message.handler);
    if (!handler) {
      const error = new Error("The config file no longer has this handler.");
      return answer({ id, result: failureFrom(error, { affectsWholeBatch: true }) });
    }
    const attempt = start(handler, message.runs);
    attempts.set(id, attempt);
    answer({ id, result: await attempt.result });
    attempts.delete(id);
  });
  answer("ready");
});
