import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import {
  codedError,
  type DatabaseAdapter,
  type QueryGuard,
  type SendStatement,
  type TransactOptions,
} from "@hookwell/core";
import { hasCode, lostConnection } from "../client-errors.ts";
import type { ReceiptDialect } from "../receipts/dialect.ts";
import { DIALECTS } from "../receipts/dialects.ts";
import { PING_MARK, requester, withName } from "./socket-tap.ts";
import { Session, Watchdog } from "./watchdog.ts";

/** Long enough for the watchdog to find a silent login first. */
const BRIEF_MS = 8000;

/** Hookwell ends a transaction itself, and a client's own limit must not come before that. */
const CLIENT_MARGIN_MS = 10_000;
const HIGHEST_TIMEOUT_MS = 2 ** 31 - 1;

export const NO_ANSWER = "NO_ANSWER";

type Work = (tx: unknown, send: SendStatement) => Promise<void>;

const connectionEnded = () => codedError("ECONNRESET", "Connection terminated. Its client will open another.");

const CUT = {
  // After an error, postgres.js would wait for up to 20 seconds before it connects again.
  postgres: (socket: Socket) => void socket.destroy(),
  // Not every driver for MySQL notices a socket that only closes.
  mysql: (socket: Socket) => void socket.on("error", () => {}).destroy(connectionEnded()),
};

/** Runs watched transactions on the app's own client. */
export class Connections {
  readonly dialect: ReceiptDialect;
  /** A statement that shows the watchdog whether a connection is alive. */
  readonly ping: string;
  readonly #adapter: DatabaseAdapter;
  readonly #watchdog: Watchdog;
  /**
   * Connections often close together. If postgres.js 3 is given a query just before it hears that its connection has
   * closed, it cannot use that place in its pool again. So after one loss, new transactions wait for the other news.
   */
  #afterLoss: Promise<void> | undefined;

  constructor(adapter: DatabaseAdapter, onSilence: () => void) {
    this.#adapter = adapter;
    this.dialect = DIALECTS[adapter.dialect];
    this.ping = `${PING_MARK} ${this.dialect.doNothing}`;
    this.#watchdog = new Watchdog({
      onSilence,
      cut: CUT[adapter.dialect],
      isWorking: (token) => this.holds(this.dialect.isWorking(token), "aboutSessions"),
    });
  }

  /** How many of the client's connections are known. */
  get count(): number {
    return this.#watchdog.sockets.size;
  }

  createSession(token?: string): Session {
    return new Session(CUT[this.#adapter.dialect], token);
  }

  /** Another adapter may be given, if it has the same client. */
  async transact(
    session: Session,
    work: Work,
    { timeoutMs, guard, mayDeferBegin, adapter = this.#adapter }: TransactOptions & { adapter?: DatabaseAdapter },
  ): Promise<void> {
    let isNamed = false;
    let isFinished = false;
    const inTransaction: Work = async (tx, send) => {
      // Some clients can repeat a transaction after a conflict, but here that is the job of the next attempt.
      if (session.isOpen) throw new Error("The client ran the transaction's callback twice. Turn its retries off.");
      session.isOpen = true;
      await work(tx, (text) => {
        // For the same reason as #afterLoss.
        if (session.socket?.destroyed) return Promise.reject(connectionEnded());
        const statement = isNamed ? text : withName(session.name, text);
        isNamed = true;
        return send(statement);
      });
      isFinished = true;
    };
    if (this.#afterLoss) await this.#afterLoss;
    const stopWatching = this.#watchdog.watch(session);
    try {
      const limit = Math.min(timeoutMs + CLIENT_MARGIN_MS, HIGHEST_TIMEOUT_MS);
      const isDeferred = mayDeferBegin && adapter.canDeferBegin;
      const start = () => adapter.transact(inTransaction, { timeoutMs: limit, guard, mayDeferBegin: isDeferred });
      // A deferred BEGIN travels with the session's name, so it needs no async context, which has a cost.
      await (isDeferred ? start() : requester.run(session.name, start));
      if (!isFinished)
        throw codedError(
          "NOT_AWAITED",
          "The client's transaction function must await its callback, and rethrow errors.",
        );
    } catch (error) {
      if (lostConnection(error) || session.socket?.destroyed)
        this.#afterLoss ??= sleep(1).then(() => (this.#afterLoss = undefined));
      // The session may stay read-only after the database has recovered, or may be on a former primary.
      if (hasCode(error, ...this.dialect.codes.readOnly)) session.disconnect();
      throw error;
    } finally {
      stopWatching();
    }
  }

  /** A short transaction of Hookwell's own. It settles within seconds, whatever the client does. */
  briefly(work: (send: SendStatement, session: Session) => PromiseLike<unknown>, guard?: QueryGuard): Promise<void> {
    const { dialect } = this;
    const watchdog = this.#watchdog;
    const session = this.createSession();
    return new Promise((resolve, reject) => {
      let isLate = false;
      const timer = setTimeout(() => {
        isLate = true;
        session.disconnect();
        reject(codedError(NO_ANSWER, "The database client gave no connection, or no answer."));
      }, BRIEF_MS).unref();
      async function unlessLate(_: unknown, send: SendStatement): Promise<void> {
        if (isLate) return;
        await send(dialect.beginBrief);
        watchdog.noteAnswer(session);
        await work(send, session);
      }
      this.transact(session, unlessLate, { timeoutMs: BRIEF_MS, guard })
        .then(resolve, reject)
        .finally(() => clearTimeout(timer));
    });
  }

  /** Like `briefly`, for statements that look at the client's other sessions or end them. */
  aboutSessions(work: (send: SendStatement) => PromiseLike<unknown>): Promise<void> {
    return this.briefly(async (send) => {
      if (this.dialect.asLoginUser) await send(this.dialect.asLoginUser);
      await work(send);
    });
  }

  /** Asks the database whether a condition is true. */
  async holds(condition: string, via: "briefly" | "aboutSessions" = "briefly"): Promise<boolean> {
    try {
      await this[via]((send) => send(this.dialect.assert(condition)));
      return true;
    } catch (error) {
      if (hasCode(error, ...this.dialect.codes.untrue)) return false;
      throw error;
    }
  }

  close(): void {
    this.#watchdog.close();
  }
}
