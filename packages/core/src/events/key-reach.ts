// How far back a stored key can be relied on. An older event that is not stored may still have been handled.

import { DAY_MS, MINUTE_MS } from "../instant.ts";

/** Allows for a vendor's clock that runs fast. */
export const clockMarginMs = (keyDays: number) => Math.min((keyDays * DAY_MS) / 100, 10 * MINUTE_MS);
