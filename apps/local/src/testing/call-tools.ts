import {
  type Current,
  type Handler,
  type HandlerLog,
  PermanentError,
  parsePayload,
  type RunContext,
  type Transaction,
} from "@hookwell/core";
import { type Call, callHandler } from "@hookwell/worker";

/** Answers in place of the provider's API. */
export type FetchCurrentStub = (
  asked: Pick<RunContext, "event" | "entity">,
) => Promise<Pick<Current, "status"> & Partial<Current>> | (Pick<Current, "status"> & Partial<Current>);

const ignore = () => {};
const SILENT: HandlerLog = { debug: ignore, info: ignore, warn: ignore, error: ignore };

/** A `tx` whose every method explains that the test gave none. */
export function absentTx(handler: Handler, remedy: string): Transaction {
  const explain = () => {
    throw new PermanentError(`Handler "${handler.name}" uses tx, but the test gave it no database. ${remedy}`);
  };
  return new Proxy({} as Transaction, {
    get: (_, name) => (typeof name === "string" && name !== "then" ? explain : undefined),
  });
}

export async function askStub(stub: FetchCurrentStub, asked: Parameters<FetchCurrentStub>[0]): Promise<Current> {
  const { status, raw = { status } } = await stub(asked);
  return { status, raw };
}

/** Calls a handler as the worker does, but never reaches the provider's API. */
export function callOffline(handler: Handler, call: Call, tx: Transaction, stub: FetchCurrentStub | undefined) {
  const { event, entity } = call;
  async function fetchCurrent(): Promise<Current> {
    if (stub) return askStub(stub, { event: { ...event, payload: parsePayload(event.body, event.headers) }, entity });
    throw new PermanentError(
      `Handler "${handler.name}" calls fetchCurrent, but the test gave none. ` +
        'Pass one, as in fetchCurrent: () => ({ status: "approved" }).',
    );
  }
  const signal = AbortSignal.timeout(handler.timeoutMs);
  return callHandler(handler, call, { tx, signal: () => signal, log: SILENT, directory: process.cwd(), fetchCurrent });
}
