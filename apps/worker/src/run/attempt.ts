import type { AnyHandler, EventId, HandlerLog, SendStatement, Transaction } from "@hookwell/core";
import {
  type ClaimedRun,
  type Database,
  FRESH_CLAIM_MS,
  holdsClaims,
  type Keyring,
  readBasis,
  recordLateUse,
} from "@hookwell/db";
import { endSpan, inRunSpan, type Log } from "@hookwell/service";
import { confirmClaim } from "@hookwell/tx";
import { AttemptClock } from "./attempt-clock.ts";
import { AttemptTasks, createTaskTools } from "./attempt-tasks.ts";
import { callBatchHandler, callHandler, InvalidRunsError } from "./call-handler.ts";
import type { HandlerDatabases } from "./handler-databases.ts";
import { LazySignal } from "./lazy-signal.ts";
import {
  type AttemptResult,
  databaseFailure,
  failureFrom,
  type Interruption,
  isDeferral,
  neverFitsError,
  type StartAttempt,
  timeoutError,
} from "./outcomes.ts";

const INTERRUPTIONS: Record<Interruption, string> = {
  stopped: "The worker is stopping.",
  out_of_time: "The drain has no time left (maxMs).",
  lost: "The run's claim was lost.",
};

/** Most runs never log, so the child logger is made on first use. */
function runLog(log: Log, bindings: object): HandlerLog {
  let child: Log | undefined;
  const at =
    (level: keyof HandlerLog) =>
    (...args: [object | string, string?]) => {
      child ??= log.child(bindings);
      child[level](...(args as [object, string?]));
    };
  return { debug: at("debug"), info: at("info"), warn: at("warn"), error: at("error") };
}

export interface AttemptTools {
  sql: Database;
  keyring: Keyring;
  databases: HandlerDatabases;
  log: Log;
  directory: string;
  /** All the handlers of the config, served or not. */
  configured: readonly AnyHandler[];
}

/** Runs attempts in this process: it calls the handler, and commits its writes together with its runs' receipts. */
export function inProcessAttempts({ sql, keyring, databases, log, directory, configured }: AttemptTools): StartAttempt {
  const basisOf = (eventId: string) => readBasis(sql, keyring, eventId as EventId);
  const taskTools = createTaskTools(sql, keyring, configured);

  return (handler, given) => {
    const runs = given as [ClaimedRun, ...ClaimedRun[]];
    const [first] = runs;
    const { event, attempt, claimedAtMs } = first;
    const signal = new LazySignal();
    // The halves of a batch, and a call whose child process died, are called again under the same token.
    const tasks = new AttemptTasks(taskTools, handler.batch || first.isSuspect ? runs : [], blameOwnDatabase);
    let ownDatabaseError: unknown;

    function blameOwnDatabase(error: unknown): never {
      ownDatabaseError = error;
      throw error;
    }

    // The wall clock also counts the time for which a machine was suspended.
    function holdsClaim(sendInside?: SendStatement): boolean | Promise<boolean> {
      if (Math.abs(Date.now() - claimedAtMs) < FRESH_CLAIM_MS) return true;
      if (sendInside) return confirmClaim(sendInside, runs);
      return holdsClaims(sql, runs).catch(blameOwnDatabase);
    }

    function onLateUse(error: Error, wroteNothing: boolean): void {
      log.error(
        { handler: handler.name, runId: first.runId, error },
        "a handler used tx or enqueue after its run was done",
      );
      recordLateUse(sql, runs, wroteNothing && tasks.count === 0).catch((error) =>
        log.warn({ error }, "could not note that on the run"),
      );
    }

    const options = { handler: handler.name, runs, timeoutMs: handler.timeoutMs, signal, holdsClaim, tasks, onLateUse };
    const clock = new AttemptClock(handler.timeoutMs, () => abort(timeoutError(handler)));
    const transaction = databases.createTransaction(handler, options, () => clock.pause());
    let usedMs = 0;
    let interruption: Interruption | undefined;
    let returned = false;

    // A handler that ignores its signal is abandoned. Its `tx` is closed, so it cannot commit anything.
    let abort: (reason: Error) => void;
    const aborted = new Promise<never>((_, reject) => {
      abort = (reason) => {
        reject(reason);
        signal.abort(reason);
      };
    });

    function call(tx: unknown): Promise<unknown> {
      const bindings = handler.batch
        ? { source: event.source, handler: handler.name, runs: runs.length }
        : { source: event.source, eventId: event.id, handler: handler.name, runId: first.runId, attempt };
      const tools = {
        tx: tx as Transaction,
        signal: signal.read,
        log: runLog(log, bindings),
        directory,
        readBasis: basisOf,
        enqueueFor: tasks.enqueueFor,
      };
      return handler.batch ? callBatchHandler(handler, runs, tools) : callHandler(handler, first, tools);
    }

    async function rollBackAfter(error: unknown): Promise<AttemptResult> {
      const wasAborted = signal.aborted;
      const cause = wasAborted ? signal.reason : error;
      signal.abort();
      tasks.unawaited.closed = true;
      const strayWrites = await transaction.rollBack();
      const { isInDoubt, connectionLost, unavailable = ownDatabaseError } = transaction;
      if (transaction.isRefused) return { kind: "refused" };
      if (interruption) return { kind: interruption, isInDoubt, usedMs };
      // Settling one cancelled run of a batch ends the whole batch's transaction.
      if (connectionLost && !(await holdsClaims(sql, runs).catch(() => true))) return { kind: "lost", isInDoubt };
      if (strayWrites) return failureFrom(strayWrites, { affectsWholeBatch: true });
      if (unavailable !== undefined) return databaseFailure(unavailable, isInDoubt);
      if (connectionLost && !wasAborted && databases.excusesLostConnection(handler, first.runId)) {
        return databaseFailure(cause, isInDoubt);
      }
      if (cause instanceof InvalidRunsError) {
        return { kind: "invalid", failures: cause.problems.map((problem) => problem && failureFrom(problem)) };
      }
      const affectsWholeBatch = wasAborted || connectionLost;
      const failure = failureFrom(cause, { affectsWholeBatch, isInDoubt });
      // The batch will not be split, and a PermanentError may be about any one of its runs.
      return handler.batch && affectsWholeBatch ? { ...failure, permanent: false } : failure;
    }

    async function work(): Promise<AttemptResult> {
      try {
        const called = transaction.run((tx) => {
          // See longestAttemptMs.
          if (handler.database) clock.restart();
          return call(tx);
        });
        await Promise.race([aborted, called]);
        const checking = tasks.close();
        if (checking) await Promise.race([aborted, checking]);
        returned = true;
        if (await transaction.commit()) {
          const { hasReceipts } = transaction;
          // Without a transaction, it is marking the run as done that commits it.
          if (!hasReceipts) await tasks.stageOutside();
          tasks.unawaited.reportTo((error) => onLateUse(error, !hasReceipts));
          return { kind: "done", hasReceipts, tasks: tasks.count };
        }
        await transaction.rollBack();
        return { kind: "lost", isInDoubt: transaction.isInDoubt };
      } catch (error) {
        return await rollBackAfter(error);
      } finally {
        clock.stop();
        signal.removeListeners();
      }
    }

    const attributes: Record<string, string | number> = handler.batch
      ? { "hookwell.batch.size": runs.length }
      : { "hookwell.event.id": event.id, "hookwell.attempt": attempt };
    attributes["hookwell.source"] = event.source;
    attributes["hookwell.handler"] = handler.name;
    return {
      // A batch comes from many deliveries, so its span has no parent.
      result: inRunSpan(handler.batch ? null : first.trace, attributes, async (span) => {
        const result = await work();
        const hasFailed = result.kind === "failed" && !isDeferral(result);
        if (hasFailed) span.setAttribute("error.type", result.trace.code ?? result.trace.class);
        endSpan(span, result.kind === "failed" && !hasFailed ? "scheduled" : result.kind, hasFailed);
        return result;
      }),
      interrupt(why) {
        if (returned || signal.aborted) return;
        if (why === "out_of_time") usedMs = Math.max(clock.usedMs, 0);
        if (usedMs > 0 && first.releasedAfterMs + usedMs >= handler.timeoutMs) return abort(neverFitsError(handler));
        interruption = why;
        abort(new DOMException(INTERRUPTIONS[why], "AbortError"));
      },
    };
  };
}
