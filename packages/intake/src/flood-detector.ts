const PROMPT_REFUSALS_PER_SECOND = 100;

/** Far less than the 3 seconds that a vendor waits, in case the delivery is authentic and our config is wrong. */
export const FLOOD_HOLD_MS = 250;

/**
 * Returns a function that counts a refusal and says whether it is part of a flood. The caller delays such replies. A
 * forger that gets an immediate reply sends again immediately, and leaves the event loop no time for real deliveries.
 */
export function createFloodDetector(): (nowMs: number) => boolean {
  let endsAtMs = 0;
  let refusals = 0;
  return (nowMs) => {
    if (nowMs >= endsAtMs) [endsAtMs, refusals] = [nowMs + 1000, 0];
    return ++refusals > PROMPT_REFUSALS_PER_SECOND;
  };
}
