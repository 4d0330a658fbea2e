// Marks from the global registry, because a config file may have loaded its own copy of this package.
const PERMANENT = Symbol.for("hookwell.permanent");
const DELAY = Symbol.for("hookwell.retryDelayMs");

/** Throw this from a handler where trying again cannot help. The run is dead at once. */
export class PermanentError extends Error {
  override name = "PermanentError";

  constructor(message: string, options?: ErrorOptions) {
    super(message, options);
    Object.defineProperty(this, PERMANENT, { value: true });
  }
}

/** Throw this from a handler to choose when the next attempt starts. It spends an attempt. */
export class RetryLaterError extends Error {
  override name = "RetryLaterError";
  readonly delayMs: number;

  constructor({ delayMs, message, cause }: { delayMs: number; message?: string; cause?: unknown }) {
    super(message ?? `The handler asked to be tried again in ${delayMs} ms.`, { cause });
    this.delayMs = delayMs;
    Object.defineProperty(this, DELAY, { value: delayMs });
  }
}

export function isPermanent(error: unknown): boolean {
  return error instanceof Error && PERMANENT in error;
}

export function requestedDelayMs(error: unknown): number | undefined {
  const delayMs = error instanceof Error && DELAY in error ? error[DELAY] : undefined;
  return typeof delayMs === "number" && !Number.isNaN(delayMs) ? delayMs : undefined;
}
