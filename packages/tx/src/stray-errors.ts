// When a query that nobody awaits fails, as in `rows.forEach(async …)`, Node sees an unhandled rejection and ends the
// process. That is one handler's mistake, so it should fail one run and leave the others alone.

type OnUnhandled = (error: Error) => void;

const fromTx = new WeakMap<object, OnUnhandled | undefined>();
let listening = false;

/** If nobody handled an error that came from a `tx`, tells its run. Returns false for any other error. */
export function reportToOwningRun(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  // Drizzle wraps the error of a query in one of its own.
  const ours = fromTx.has(error) ? error : (error.cause as object);
  fromTx.get(ours)?.(error);
  return fromTx.has(ours);
}

function onUnhandledRejection(reason: unknown): void {
  // With no other listener, throwing is what Node would have done.
  if (!reportToOwningRun(reason) && process.listenerCount("unhandledRejection") === 1) throw reason;
}

/**
 * Call this on an error before a query rejects with it. Hookwell may be running inside an app, where it must leave no
 * process handlers, so the listener stays only until Node has reported this turn's unhandled rejections.
 */
export function keepFromEndingProcess<Thrown>(error: Thrown, onUnhandled?: OnUnhandled): Thrown {
  if (error instanceof Error && !fromTx.has(error)) fromTx.set(error, onUnhandled);
  if (listening) return error;
  listening = true;
  process.on("unhandledRejection", onUnhandledRejection);
  setImmediate(() => {
    listening = false;
    process.off("unhandledRejection", onUnhandledRejection);
  });
  return error;
}
