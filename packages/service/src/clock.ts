let aheadMs = Number.NEGATIVE_INFINITY;

/**
 * The time by which to measure the age of something cached. It never goes back. Unlike `performance.now`, it also counts
 * the time for which a host has suspended the whole machine.
 */
export function clockMs(): number {
  const ownMs = performance.now();
  aheadMs = Math.max(aheadMs, Date.now() - ownMs);
  return ownMs + aheadMs;
}
