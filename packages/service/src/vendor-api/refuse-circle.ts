import type { Source } from "@hookwell/core";
import { VendorApiError } from "./vendor-api-error.ts";

const REMEMBERED_CURSORS = 1000;

/**
 * Throws if a list's pages lead in a circle, because reading it would never end, and would call the vendor without a pause.
 * Call it after each page. `recent` starts empty, and this function keeps it.
 */
export function refuseCircle(
  { provider }: Source,
  recent: string[],
  cursor: string | undefined,
  next: string | undefined,
) {
  if (cursor) recent.push(cursor);
  else recent.length = 0;
  if (recent.length > REMEMBERED_CURSORS) recent.shift();
  if (next && recent.includes(next)) throw new VendorApiError(`The ${provider.name} API named the same page again.`);
}
