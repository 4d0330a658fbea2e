interface Details {
  temporary?: boolean;
  waitMs?: number;
  unreadable?: boolean;
}

/**
 * Why a catch-up cannot continue. The message is stored, shown and sent in alerts, so it never quotes an answer or key.
 */
export class CatchUpError extends Error {
  override name = "CatchUpError";
  /** Whether the same request may succeed later. */
  readonly temporary: boolean;
  /** How long the vendor asked us to wait. */
  readonly waitMs: number | undefined;
  /** Whether the thing that was asked for can never be read, because it is gone or too large. */
  readonly unreadable: boolean;

  constructor(message: string, { temporary = false, waitMs, unreadable = false }: Details = {}) {
    super(message);
    this.temporary = temporary;
    this.waitMs = waitMs;
    this.unreadable = unreadable;
  }
}
