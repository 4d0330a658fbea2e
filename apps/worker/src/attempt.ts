import { type Handler, type HandlerLog, isPermanent, requestedDelayMs } from "@hookwell/core";
import {
  type ClaimedRun,
  type Database,
  type Finished,
  finishRuns,
  type HandlerPool,
  RunTransaction,
  retryingConflicts,
} from "@hookwell/db";
import {
  type ErrorTrace,
  endSpan,
  errorMessage,
  inRunSpan,
  type Log,
  sharedCalls,
  traceError,
} from "@hookwell/service";
import { callHandler } from "./call-handler.ts";
import type { PoolShares } from "./pool-shares.ts";

/** Why a worker ends an attempt early: it must stop, or the run has been cancelled or given to another. */
export type Interruption = "stopped" | "lost";

export interface Failure {
  kind: "failed";
  message: string;
  trace: ErrorTrace;
  permanent: boolean;
  requestedDelayMs: number | undefined;
}

/** Plain data, since it may come from another process. */
export type AttemptResult = { kind: "done" } | { kind: Interruption } | Failure;

export interface Attempt {
  result: Promise<AttemptResult>;
  /** Does nothing once the handler has returned. */
  interrupt(why: Interruption): void;
}

export type StartAttempt = (handler: Handler, run: ClaimedRun) => Attempt;

export function failureFrom(error: unknown): Failure {
  return {
    kind: "failed",
    message: errorMessage(error),
    trace: traceError(error),
    permanent: isPermanent(error),
    requestedDelayMs: requestedDelayMs(error),
  };
}

export function timeoutError({ timeoutMs }: Handler): Error {
  return new DOMException(`The handler timed out after ${timeoutMs} ms (timeoutMs).`, "TimeoutError");
}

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
  pool: HandlerPool;
  shares: PoolShares;
  log: Log;
  directory: string;
}

/** Runs attempts in this process. */
export function attemptsHere({ sql, pool, shares, log, directory }: AttemptTools): StartAttempt {
  const finish = sharedCalls({ maxWeight: 500 }, (runs: Finished[]) => retryingConflicts(() => finishRuns(sql, runs)));

  return (handler, run) => {
    const { runId, token, event, attempt } = run;
    const controller = new AbortController();
    const { signal } = controller;
    const admit = () => shares.admit(handler.name, signal);
    const transaction = new RunTransaction(pool, { token, timeoutMs: handler.timeoutMs, signal, admit });
    let interruption: Interruption | undefined;
    let returned = false;

    // A handler that ignores its signal is left behind. Its `tx` is closed to it, so it can commit nothing.
    let abort: (reason: Error) => void;
    const aborted = new Promise<never>((_, reject) => {
      abort = (reason) => {
        reject(reason);
        controller.abort(reason);
      };
    });

    async function work(): Promise<AttemptResult> {
      const timer = setTimeout(() => abort(timeoutError(handler)), handler.timeoutMs);
      try {
        const bindings = { source: event.source, eventId: event.id, handler: handler.name, runId, attempt };
        const tools = { tx: transaction.tx, signal, log: runLog(log, bindings), directory };
        await Promise.race([aborted, callHandler(handler, run, tools)]);
        returned = true;
        const finished = { runId, token, status: run.entity?.status ?? null };
        if (await transaction.commit(finished, finish)) return { kind: "done" };
        await transaction.rollBack();
        return { kind: "lost" };
      } catch (error) {
        const cause = signal.aborted ? signal.reason : error;
        controller.abort();
        await transaction.rollBack();
        return interruption ? { kind: interruption } : failureFrom(cause);
      } finally {
        clearTimeout(timer);
      }
    }

    const attributes = {
      "hookwell.source": event.source,
      "hookwell.event.id": event.id,
      "hookwell.handler": handler.name,
      "hookwell.attempt": attempt,
    };
    return {
      result: inRunSpan(run.trace, attributes, async (span) => {
        const result = await work();
        if (result.kind === "failed") span.setAttribute("error.type", result.trace.code ?? result.trace.class);
        endSpan(span, result.kind, result.kind === "failed");
        return result;
      }),
      interrupt(why) {
        if (returned || signal.aborted) return;
        interruption = why;
        abort(new DOMException(why === "lost" ? "The run's claim was lost." : "The worker is stopping.", "AbortError"));
      },
    };
  };
}
