// How far back a stored key can be relied on. An older event that is not stored may still have been handled.

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;

/** Allows for a vendor's clock that runs fast. */
export const clockMarginMs = (keyDays: number) => Math.min((keyDays * DAY_MS) / 100, 10 * MINUTE_MS);
