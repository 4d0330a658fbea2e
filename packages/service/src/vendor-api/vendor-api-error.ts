interface Details {
  temporary?: boolean;
  waitMs?: number;
  unreadable?: boolean;
  status?: number;
}

/**
 * Why a vendor's API could not be read. The message is stored, shown and sent in alerts, so it never quotes an answer
 * or key.
 */
export class VendorApiError extends Error {
  override name = "VendorApiError";
  /** Whether the same request may succeed later. */
  readonly temporary: boolean;
  /** How long the vendor asked us to wait. */
  readonly waitMs: number | undefined;
  /** Whether the thing that was asked for can never be read, because it is gone or too large. */
  readonly unreadable: boolean;
  /** The HTTP status, if the API refused the request. */
  readonly status: number | undefined;

  constructor(message: string, { temporary = false, waitMs, unreadable = false, status }: Details = {}) {
    super(message);
    this.temporary = temporary;
    this.waitMs = waitMs;
    this.unreadable = unreadable;
    this.status = status;
  }
}
