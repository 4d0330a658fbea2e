import type { EventId, HandlerLog, Transaction } from "@hookwell/core";
import { type ClaimedRun, type Finished, finishRuns, readBasis, retryingConflicts } from "@hookwell/db";
import { batchCalls, endSpan, inRunSpan, type Log } from "@hookwell/service";
import { callBatchHandler, callHandler, InvalidRunsError } from "./call-handler.ts";
import { LazySignal } from "./lazy-signal.ts";
import { type AttemptResult, failureFrom, type Interruption, type StartAttempt, timeoutError } from "./outcomes.ts";
import { createTransaction, failureCause, type TransactionTools } from "./transactions.ts";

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

export interface AttemptTools extends TransactionTools {
  directory: string;
}

/** Runs attempts in this process: it calls the handler, and commits its writes together with the end of its runs. */
export function inProcessAttempts(attemptTools: AttemptTools): StartAttempt {
  const { sql, keyring, log, directory } = attemptTools;
  const finish = batchCalls({ maxWeight: 500 }, (runs: Finished[]) => retryingConflicts(() => finishRuns(sql, runs)));
  const finishAll = async (runs: readonly Finished[]) => !(await Promise.all(runs.map(finish))).includes(false);
  const basisOf = (eventId: string) => readBasis(sql, keyring, eventId as EventId);

  return (handler, runs) => {
    const first = runs[0] as ClaimedRun;
    const { token, event, attempt } = first;
    const signal = new LazySignal();
    const transaction = createTransaction(attemptTools, handler, runs, signal);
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
      };
      return handler.batch ? callBatchHandler(handler, runs, tools) : callHandler(handler, first, tools);
    }

    async function work(): Promise<AttemptResult> {
      const timer = setTimeout(() => abort(timeoutError(handler)), handler.timeoutMs);
      try {
        await Promise.race([aborted, transaction.run(call)]);
        returned = true;
        const finished = runs.map(({ runId, entity }) => ({ runId, token, status: entity?.status ?? null }));
        if (await transaction.commit(finished, finishAll)) return { kind: "done" };
        await transaction.rollBack();
        return { kind: "lost" };
      } catch (error) {
        const cause = signal.aborted ? signal.reason : error;
        const affectsWholeBatch = signal.aborted || transaction.connectionLost;
        signal.abort();
        await transaction.rollBack();
        if (interruption) return { kind: interruption };
        if (!(cause instanceof InvalidRunsError))
          return failureFrom(failureCause(transaction, cause), { affectsWholeBatch });
        return { kind: "invalid", failures: cause.problems.map((problem) => problem && failureFrom(problem)) };
      } finally {
        clearTimeout(timer);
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
