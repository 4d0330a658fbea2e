import { composeDelivery, type Draft, type Handler, SetupError, type Transaction } from "@hookwell/core";
import { absentTx, callOffline, type FetchCurrentStub } from "./call-tools.ts";
import { MemoryDispatcher } from "./memory-dispatcher.ts";
import { eventsOf } from "./read-draft.ts";

export interface RunHandlerOptions<Tx = Pick<Transaction, "execute">> extends Draft {
  /** A transaction or client of the kind that the handler uses. Committing and rolling back are left to the test. */
  tx?: Tx;
  fetchCurrent?: FetchCurrentStub;
  /** For `onLatest`. */
  previousStatus?: string;
  /** An answer of the vendor's API. The handler then gets a refresh of the entity that `payload` describes. */
  refreshed?: object;
  /** 1 by default. */
  attempt?: number;
}

/**
 * Calls a handler with the context that it would get in production, and returns its result. It needs no server and no
 * secret.
 *
 * @example
 * await runHandler(updateCustomer, { payload: approved, tx: pipeline.db });
 */
export async function runHandler(handler: Handler, options: RunHandlerOptions<unknown> = {}): Promise<unknown> {
  const { source, subscription } = handler;
  const delivery = composeDelivery(source, options, Date.now());
  const dispatcher = new MemoryDispatcher(source, [handler]);
  const received = dispatcher.receive(delivery, options.tenant);
  const runs = (options.refreshed ? dispatcher.refresh(options.refreshed) : received).filter(
    (run) => !dispatcher.isSuperseded(run),
  );
  if (runs.length === 0) {
    const types = eventsOf(source, delivery).map(({ type }) => `"${type}"`);
    const wants = subscription.entityKind
      ? `an event that gives a ${subscription.entityKind} its id and a readable time that is not over a day ahead`
      : subscription.patterns.map((pattern) => `"${pattern}"`).join(" or ");
    throw new SetupError(
      `Handler "${handler.name}" would not run for ${types.length > 0 ? `this ${types.join(", ")} event` : "a handshake"}. ` +
        `It takes ${wants}. Check the payload and type.`,
    );
  }

  const tx =
    (options.tx as Transaction | undefined) ?? absentTx(handler, "Pass tx, for example the db of startPipeline.");
  let returned: unknown;
  for (const { call, latest } of runs) {
    const previousStatus = latest && options.previousStatus;
    const attempt = options.attempt ?? 1;
    returned = await callOffline(handler, { ...call, previousStatus, attempt }, tx, options.fetchCurrent);
  }
  return returned;
}
