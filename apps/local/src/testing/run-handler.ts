import { composeDelivery, type Draft, type Handler, SetupError, type Transaction } from "@hookwell/core";
import { absentTx, callOffline, type FetchCurrentStub } from "./call-tools.ts";
import { MemoryDispatcher } from "./memory-dispatcher.ts";
import { eventsOf } from "./read-draft.ts";

export interface RunHandlerOptions extends Draft {
  /** A Drizzle transaction or database. Committing and rolling back are left to the test. */
  tx?: Pick<Transaction, "execute">;
  fetchCurrent?: FetchCurrentStub;
  /** For `onLatest`. */
  previousStatus?: string;
  /** 1 by default. */
  attempt?: number;
}

/** Calls a handler with what it would get in production, and gives what it returns. It needs no server or secret. */
export async function runHandler(handler: Handler, options: RunHandlerOptions = {}): Promise<unknown> {
  const { source, subscription } = handler;
  const delivery = composeDelivery(source, options, Date.now());
  const dispatcher = new MemoryDispatcher(source, [handler]);
  const runs = dispatcher.receive(delivery).filter((run) => !dispatcher.isSuperseded(run));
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

  const tx = (options.tx as Transaction | undefined) ?? absentTx(handler, "Pass tx: the db of startPipeline will do.");
  let returned: unknown;
  for (const { call, latest } of runs) {
    const previousStatus = latest && options.previousStatus;
    const attempt = options.attempt ?? 1;
    returned = await callOffline(handler, { ...call, previousStatus, attempt }, tx, options.fetchCurrent);
  }
  return returned;
}
