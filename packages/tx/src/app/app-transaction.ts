// An attempt's transaction on the app's own client. The client opens and ends it, and the protocol adds the receipts.
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { type DatabaseAdapter, isPermanent, type SendStatement } from "@hookwell/core";
import { ROLLBACK_DEADLINE_MS, serverTimeoutMs } from "@hookwell/db";
import { hasCode, lostConnection } from "../client-errors.ts";
import { confirmClaim } from "../confirm-claim.ts";
import type { HandlerTransaction, HandlerTransactionOptions } from "../handler-transaction.ts";
import { receiptRows } from "../receipts/receipt-rows.ts";
import type { AppClient } from "./app-client.ts";
import { HandlerGuard } from "./handler-guard.ts";
import { inOwnDatabase, type Protocol, withReceiptTable } from "./protocols.ts";
import type { Session } from "./watchdog.ts";

const IN_FAILED_TRANSACTION = "25P02";

/** A rollback that takes longer than this is probably waiting behind a query. */
const CANCEL_AFTER_MS = 100;

const CAUGHT_FAILURE =
  "A query in tx failed, and the handler went on. Postgres cannot commit such a transaction. " +
  "Let the error end the attempt, or run the query in a savepoint.";

/** It makes the client roll back. */
const GIVEN_UP = new Error("The attempt did not succeed.");

export interface AppTransactionOptions extends HandlerTransactionOptions {
  /** How long the event's key is kept, and so its receipt. */
  keepMs: number;
}

function deferred<Value>() {
  let resolve!: (value: Value) => void;
  let reject!: (error: unknown) => void;
  const promise = new Promise<Value>((...settle) => ([resolve, reject] = settle));
  // It may be rejected before anyone waits for it.
  promise.catch(() => {});
  return { promise, resolve, reject };
}

function settlesWithin(ms: number, work: Promise<unknown>): Promise<boolean> {
  const settled = () => true;
  return Promise.race([work.then(settled, settled), sleep(ms, false, { ref: false })]);
}

/** postgres.js and Prisma let a transaction return a list of queries, and send a query only when it is awaited. */
const awaitEach = (result: unknown) => (Array.isArray(result) ? Promise.all(result) : result);

export class AppTransaction implements HandlerTransaction {
  unavailable: unknown;
  connectionLost = false;
  isRefused = false;
  isInDoubt = false;
  readonly hasReceipts = true;
  readonly #client: AppClient;
  readonly #adapter: DatabaseAdapter;
  readonly #options: AppTransactionOptions;
  readonly #guard: HandlerGuard;
  readonly #returned = deferred<unknown>();
  /** The client's callback waits for it, and rolls back if it rejects. */
  readonly #verdict = deferred<void>();
  readonly #aborted = deferred<never>();
  #session: Session | undefined;
  /** The client's own call, which settles after its COMMIT or ROLLBACK. */
  #transaction: Promise<unknown> = Promise.resolve();
  #stage: "waiting" | "beginning" | "running" | "committing" = "waiting";
  #hasLostClaim = false;
  /** Whether the attempt failed by itself, as opposed to being cut short by the signal. */
  #failedByItself = false;

  constructor(client: AppClient, adapter: DatabaseAdapter, options: AppTransactionOptions) {
    this.#client = client;
    this.#adapter = adapter;
    this.#options = options;
    this.#guard = new HandlerGuard(adapter.dialect);
  }

  run(handler: (tx: unknown) => Promise<unknown>): Promise<unknown> {
    const { signal } = this.#options;
    signal.addEventListener("abort", () => {
      if (!this.#hasStarted && !this.isRefused && signal.reason?.name === "TimeoutError")
        this.unavailable ??= signal.reason;
      this.#guard.close(signal.reason);
      this.#aborted.reject(signal.reason);
    });
    this.#transaction = this.#transact(handler);
    this.#transaction.catch((error) => {
      // postgres.js reports a closed connection at once, while the handler goes on.
      this.#guard.close(error);
      if (!this.#hasStarted && !this.isRefused && !signal.aborted) this.unavailable = error;
      this.#fail(error);
    });
    return this.#returned.promise;
  }

  get #hasStarted(): boolean {
    return this.#stage === "running" || this.#stage === "committing";
  }

  #fail(error: unknown): void {
    this.connectionLost ||= lostConnection(error);
    this.#failedByItself ||= !this.#options.signal.aborted;
    if (hasCode(error, ...this.#client.connections.dialect.codes.readOnly) && this.#stage !== "running")
      this.unavailable = error;
    this.#returned.reject(error);
  }

  /** Opens transactions until one leaves the client a spare connection, and calls the handler in that one. */
  async #transact(handler: (tx: unknown) => Promise<unknown>): Promise<void> {
    const { handler: name, runs, timeoutMs, signal } = this.#options;
    const { shares, spare, connections } = this.#client;
    while (this.#stage === "waiting") {
      signal.throwIfAborted();
      const leave = await shares.admit(name, signal);
      const session = connections.createSession(runs[0].token);
      this.#session = session;
      try {
        await connections.transact(
          session,
          async (tx, send) => {
            if ((await spare.enter()) && !signal.aborted) return this.#inTransaction(session, () => handler(tx), send);
            session.isEmpty = true;
            // The watchdog finds a session's connection by its first statement.
            await send(connections.ping);
          },
          {
            timeoutMs: serverTimeoutMs(timeoutMs),
            guard: this.#guard,
            adapter: this.#adapter,
            mayDeferBegin: spare.needsNoProof,
          },
        );
      } finally {
        if (session.isOpen) spare.leave(session.socket?.destroyed === true);
        leave();
      }
    }
  }

  #protocolFor(session: Session): Protocol {
    const { handler, runs, timeoutMs, keepMs } = this.#options;
    const { secret, installation } = this.#client.identity;
    const settings = { token: runs[0].token, idleMs: serverTimeoutMs(timeoutMs) };
    if (!this.#adapter.receipts)
      return inOwnDatabase(
        this.#adapter,
        settings,
        runs.map(({ runId }) => runId),
      );
    const rows = receiptRows(secret, handler, keepMs, runs);
    return withReceiptTable(this.#adapter, session, settings, {
      installation,
      renamedAt: runs[0].renamedAt ?? "0",
      rows,
    });
  }

  async #inTransaction(session: Session, call: () => Promise<unknown>, send: SendStatement): Promise<void> {
    const { signal, holdsClaim } = this.#options;
    const guard = this.#guard;
    const protocol = this.#protocolFor(session);
    try {
      this.#stage = "beginning";
      await protocol.begin(send);
      signal.throwIfAborted();
      this.#stage = "running";
      session.ping = () => this.#ping(session, send);
      // It is called from here so that it has the async context in which some libraries keep the transaction.
      call()
        .then(awaitEach)
        .then(this.#returned.resolve, (error) => this.#fail(error));
      await this.#verdict.promise;
      const { isBusy } = guard;
      await protocol.verify(send, isBusy);
      // The callers of queries that were not awaited may send more.
      if (isBusy) await setImmediate();
      guard.unawaited.throwIfSeen();
      const isStaged = await this.#stageTasks(send);
      const confirming = isStaged && holdsClaim(this.#client.isInOwnDatabase ? send : undefined);
      this.#hasLostClaim = !(await Promise.race([confirming, this.#aborted.promise]));
      if (this.#hasLostClaim) throw GIVEN_UP;
      signal.throwIfAborted();
      this.#stage = "committing";
      await protocol.commit(send);
    } catch (error) {
      this.isRefused =
        this.#stage === "beginning" && hasCode(error, ...this.#client.connections.dialect.codes.conflict);
      await protocol.abandon(send, this.#stage === "running");
      throw error;
    }
  }

  /** Returns false if it finds that the claim was lost. */
  #stageTasks(send: SendStatement): boolean | PromiseLike<boolean> {
    const { tasks, runs } = this.#options;
    if (!this.#client.isInOwnDatabase) {
      const staging = tasks?.stageOutside();
      return !staging || Promise.race([staging, this.#aborted.promise]).then(() => true);
    }
    const encoded = tasks?.encoded();
    if (!encoded) return true;
    const stage = `hookwell.stage_tasks('${encoded}')::text`;
    // Nothing is staged under a claim that a failover has lost. Only `write_receipts` has already checked the claim.
    return this.#adapter.receipts ? confirmClaim(send, runs, stage) : send(`select ${stage}`).then(() => true);
  }

  /** Ends the attempt if its connection is silent, because the client keeps that place in its pool until then. */
  async #ping(session: Session, send: SendStatement): Promise<void> {
    if (this.#guard.isBusy || this.#guard.isClosed) return;
    try {
      await send(this.#client.connections.ping);
    } catch (error) {
      if (session.wasSilent) this.#fail(error);
    }
  }

  async commit(): Promise<boolean> {
    this.#guard.close();
    if (this.#guard.refusal) throw this.#guard.refusal;
    this.#verdict.resolve();
    try {
      await Promise.race([this.#transaction, this.#aborted.promise]);
    } catch (error) {
      if (this.#hasLostClaim) return false;
      throw hasCode(error, IN_FAILED_TRANSACTION) ? new Error(CAUGHT_FAILURE, { cause: error }) : error;
    }
    this.#guard.unawaited.reportTo((error) => this.#options.onLateUse?.(error, false));
    return true;
  }

  async rollBack(): Promise<unknown> {
    this.#guard.close();
    this.#verdict.reject(GIVEN_UP);
    const session = this.#session;
    const hasEnded = this.#stage === "waiting" || (await this.#waitForEnd());
    if (!hasEnded) session?.disconnect();
    if (session?.wasSilent) this.unavailable ??= new Error("The network dropped the connection without closing it.");
    this.connectionLost ||= this.unavailable !== undefined || session?.socket?.destroyed === true;
    this.isInDoubt = this.#stage === "committing" || !hasEnded || (this.#stage !== "waiting" && this.connectionLost);
    if (this.unavailable !== undefined) this.#client.distrust();
    return hasEnded && this.#stage === "running"
      ? this.#transaction.then(undefined, (error) => (isPermanent(error) ? error : undefined))
      : undefined;
  }

  async #waitForEnd(): Promise<boolean> {
    if (await settlesWithin(CANCEL_AFTER_MS, this.#transaction)) return true;
    const { connections } = this.#client;
    // The halves of a batch that failed by itself run next under the same token, and a late cancel could hit them.
    if (!this.#failedByItself)
      connections
        .aboutSessions((send) => send(connections.dialect.cancelQuery(this.#options.runs[0].token)))
        .catch(() => {});
    return settlesWithin(ROLLBACK_DEADLINE_MS, this.#transaction);
  }
}
