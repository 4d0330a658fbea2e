const PROMPT_REFUSALS_PER_SECOND = 100;

/** Well inside the 3 seconds that a vendor waits, in case the refusal is ours to mend. */
export const FLOOD_HOLD_MS = 250;

/**
 * Counts a refusal, and says whether it is part of a flood. A forger that is answered at once sends again at once,
 * and so takes the event loop from deliveries, which each need several turns of it.
 */
export function floodGauge(): (nowMs: number) => boolean {
  let endsAtMs = 0;
  let refusals = 0;
  return (nowMs) => {
    if (nowMs >= endsAtMs) [endsAtMs, refusals] = [nowMs + 1000, 0];
    return ++refusals > PROMPT_REFUSALS_PER_SECOND;
  };
}
