// For changes that read a vendor's API, which may make them wait.
import { setTimeout as sleep } from "node:timers/promises";
import { VendorApiError } from "@hookwell/service";
import { OperationError } from "../operation-error.ts";
import type { Batch } from "./change-kind.ts";

/** How long a change may wait without progress. GitHub's rate limit lasts for up to an hour. */
export const MAX_VENDOR_WAIT_MS = 65 * 60_000;

/** For a 429 that names no wait, as Stripe's never does. Its limits are per second. */
const UNSTATED_WAIT_MS = 3000;

/** Also keeps a vendor that asks for no wait from being called without a pause. */
const HEARTBEAT_MS = 1000;

/** A wrong header must not give a time that `Date` cannot hold. */
const timeIn = (waitMs: number) => new Date(Math.min(Date.now() + waitMs, Date.UTC(9999, 0))).toISOString();

/** Turns a VendorApiError into one that the operator sees, and returns any other error as it is. */
export function asVendorRefusal(error: unknown): unknown {
  if (!(error instanceof VendorApiError)) return error;
  const { message, waitMs } = error;
  return new OperationError("conflict", waitMs ? `${message} Try again after ${timeIn(waitMs)}.` : message);
}

/**
 * Waits out a rate limit, or an outage whose end the vendor names, and says so in the audit record's notes. Throws for
 * any other error, if the wait would end after `giveUpAt`, or if admin stops.
 */
export async function waitOutVendor<Position>(error: unknown, giveUpAt: number, batch: Batch<Position>): Promise<void> {
  if (!(error instanceof VendorApiError)) throw error;
  const askedMs = error.waitMs ?? (error.status === 429 ? UNSTATED_WAIT_MS : Number.POSITIVE_INFINITY);
  const waitMs = Math.max(askedMs, HEARTBEAT_MS);
  const endsAt = Date.now() + waitMs;
  if (endsAt > giveUpAt) throw asVendorRefusal(error);
  // Empty batches show that the change is alive.
  const record = (notes: string[]) => batch(async () => ({ done: 0, counts: {}, notes }));
  const note = `${error.message} Waiting until ${timeIn(waitMs)}.`;
  while (Date.now() < endsAt) {
    await record([note]);
    await sleep(Math.max(Math.min(HEARTBEAT_MS, endsAt - Date.now()), 0));
  }
  await record([]);
}
