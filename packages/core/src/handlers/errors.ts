// Global symbols identify these errors, because a config file may have loaded its own copy of this package.
const PERMANENT = Symbol.for("hookwell.permanent");
const DELAY = Symbol.for("hookwell.retryDelayMs");
const MINIMUM = Symbol.for("hookwell.delayIsMinimum");
const UNCOUNTED = Symbol.for("hookwell.uncountedAttempt");

/**
 * Throw this from a handler when a retry cannot help. The run becomes dead immediately.
 *
 * @example
 * if (response.status === 404) throw new PermanentError("The customer does not exist.");
 */
export class PermanentError extends Error {
  override name = "PermanentError";

  constructor(message: string, options?: ErrorOptions) {
    super(message, options);
    Object.defineProperty(this, PERMANENT, { value: true });
  }
}

/**
 * Throw this from a handler to choose when the next attempt starts, at most 30 days from now. It uses an attempt, unless
 * `countAttempt` is false. The run then shows as scheduled, is no failure, and can wait again forever.
 *
 * @example
 * if (response.status === 429) throw new RetryLaterError({ delayMs: 60_000, countAttempt: false });
 */
export class RetryLaterError extends Error {
  override name = "RetryLaterError";
  readonly delayMs: number;

  constructor({
    delayMs,
    message,
    cause,
    countAttempt = true,
  }: { delayMs: number; message?: string; cause?: unknown; countAttempt?: boolean }) {
    super(message ?? `The handler asked to be tried again in ${delayMs} ms.`, { cause });
    this.delayMs = delayMs;
    Object.defineProperty(this, DELAY, { value: delayMs });
    if (!countAttempt) Object.defineProperty(this, UNCOUNTED, { value: true });
  }
}

/** For another server's `Retry-After`, which may lengthen the handler's backoff but never shortens it. */
export function retryNoSoonerThan(delayMs: number, message: string): RetryLaterError {
  return Object.defineProperty(new RetryLaterError({ delayMs, message }), MINIMUM, { value: true });
}

export function delayIsMinimum(error: unknown): boolean {
  return error instanceof Error && MINIMUM in error;
}

export function isPermanent(error: unknown): boolean {
  return error instanceof Error && PERMANENT in error;
}

export function countsAsAttempt(error: unknown): boolean {
  return !(error instanceof Error && UNCOUNTED in error);
}

/** True even if the error's delay is not a number, as when it was read from a missing header. */
export function asksToRetryLater(error: unknown): boolean {
  return error instanceof Error && DELAY in error;
}

export function requestedDelayMs(error: unknown): number | undefined {
  const delayMs = error instanceof Error && DELAY in error ? error[DELAY] : undefined;
  return typeof delayMs === "number" && !Number.isNaN(delayMs) ? delayMs : undefined;
}
