import type { Dialect, QueryGuard } from "@hookwell/core";
import { refuseTransactionEnd } from "../inspect-sql.ts";
import { UnawaitedWork } from "../unawaited-work.ts";

/** Statements at which MySQL ends the transaction. The protocol in protocols.ts finds those that this misses. */
const ENDS_MYSQL_TRANSACTION =
  /^(?:\s|\/\*[^*]*\*\/|(?:--|#).*\n)*(commit|rollback(?!\s+(?:work\s+)?to\b)|begin(?!\s+not\b)|start\s+transaction|lock\s+tables?|truncate|alter|rename|(?:create|drop)(?!\s+(?:or\s+replace\s+)?temporary))\b/i;

function refuseMysqlTransactionEnd(text: string): void {
  const command = ENDS_MYSQL_TRANSACTION.exec(text)?.[1];
  if (!command) return;
  throw new Error(
    `A handler must not send ${command.toUpperCase()}, because MySQL ends the transaction there. ` +
      "Return to commit, throw to roll back, or use a savepoint to undo a part.",
  );
}

/** Sees a handler's queries on the app's own client, where its adapter can show them. */
export class HandlerGuard implements QueryGuard {
  readonly unawaited = new UnawaitedWork();
  readonly #refuseEnd: (text: string) => void;
  #running = 0;
  #closedBy: unknown;
  /** A COMMIT or ROLLBACK that was refused. It fails the attempt even if the handler catches it. */
  refusal: unknown;

  constructor(dialect: Dialect) {
    this.#refuseEnd = dialect === "mysql" ? refuseMysqlTransactionEnd : refuseTransactionEnd;
  }

  get isClosed(): boolean {
    return this.unawaited.closed;
  }

  get isBusy(): boolean {
    return this.#running > 0;
  }

  /** Later queries fail with the reason, if the attempt failed. Otherwise they are the handler's own mistake. */
  close(reason?: unknown): void {
    this.unawaited.closed = true;
    this.#closedBy ??= reason;
  }

  start(text: string): void {
    if (this.isClosed) throw this.#closedBy ? this.watch(this.#closedBy) : this.unawaited.refuseLateQuery();
    try {
      this.#refuseEnd(text);
    } catch (error) {
      this.refusal ??= error;
      throw this.watch(error);
    }
    this.#running++;
  }

  readonly ended = (): void => {
    this.#running--;
  };

  watch(error: unknown): unknown {
    return this.unawaited.watch(error);
  }
}
