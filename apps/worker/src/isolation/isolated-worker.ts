// The child process of crash isolation. The worker holds the claims; this only calls handlers and commits.
import { type AnyHandler, loadHandlers } from "@hookwell/core";
import { type ClaimedRun, Keyring, openDatabase } from "@hookwell/db";
import { createLog, encryptionKeys, loadProject, untilSignal } from "@hookwell/service";
import { exitOnWorkerCrash } from "../exit-on-crash.ts";
import { inProcessAttempts } from "../run/attempt.ts";
import { asAttempted, HandlerDatabases } from "../run/handler-databases.ts";
import { type Attempt, type AttemptResult, databaseFailure, failureFrom, type Interruption } from "../run/outcomes.ts";
import type { ChildSetUp, FromChild, ToChild } from "./messages.ts";

const answer = (message: FromChild) => process.send?.(message);

process.on("disconnect", () => process.exit(0));
// Ctrl-C signals the whole process group, but only the worker decides when this process ends.
void untilSignal();

process.once("message", async ({ configFile, databaseUrl, logLevel, handlers: names }: ChildSetUp) => {
  const log = createLog("worker", logLevel);
  exitOnWorkerCrash(log);
  const { config, directory } = await loadProject(configFile);
  const handlers = await loadHandlers(config);
  // Nothing here may wait for Postgres, because a child that fails to start sends its runs back to the worker.
  const sql = openDatabase(databaseUrl, { name: "worker", connections: 1, timeoutSeconds: 10 });
  const keyring = new Keyring(encryptionKeys({ config, directory }));
  const served = handlers.filter(({ name }) => names.includes(name));
  const databases = new HandlerDatabases(served, { sql, config, databaseUrl, log });
  const start = inProcessAttempts({ sql, keyring, databases, log, directory, configured: handlers });

  /** A repeated call may have committed in an earlier child, just before that child died. */
  function startUnlessCommitted(handler: AnyHandler, runs: readonly ClaimedRun[], isRepeat: boolean): Attempt {
    let attempt: Attempt | undefined;
    let interruption: Interruption | undefined;
    async function work(): Promise<AttemptResult> {
      try {
        await databases.start(handler.name);
        if (!databases.isReady(handler.name)) throw new Error(databases.problems.get(handler.name));
        if (isRepeat && (await databases.findCommitted(handler, runs.map(asAttempted))).size > 0)
          return { kind: "refused" };
      } catch (error) {
        return databaseFailure(error, true);
      }
      if (interruption) return { kind: interruption };
      attempt = start(handler, runs);
      return attempt.result;
    }
    function interrupt(why: Interruption): void {
      interruption = why;
      attempt?.interrupt(why);
    }
    return { result: work(), interrupt };
  }

  const attempts = new Map<number, Attempt>();

  process.on("message", async (message: ToChild) => {
    const { id } = message;
    if (message.kind === "interrupt") return attempts.get(id)?.interrupt(message.why);
    const handler = served.find(({ name }) => name === message.handler);
    if (!handler) {
      const error = new Error("The config file no longer has this handler.");
      return answer({ id, result: failureFrom(error, { affectsWholeBatch: true }) });
    }
    const attempt = startUnlessCommitted(handler, message.runs, message.isRepeat);
    attempts.set(id, attempt);
    answer({ id, result: await attempt.result });
    attempts.delete(id);
  });
  answer("ready");
});
