import { setImmediate } from "node:timers/promises";
import type { AnyHandler } from "@hookwell/core";
import type { Attempt, AttemptResult, Interruption, StartAttempt } from "../run/outcomes.ts";

/**
 * Starts one attempt in each turn of the event loop, and only while there is time for it. Handlers that keep the CPU busy
 * would otherwise all run before any timer could end the drain.
 */
export function oneByOne(start: StartAttempt, hasTimeFor: (handler: AnyHandler) => boolean): StartAttempt {
  let line: Promise<unknown> = Promise.resolve();
  return (handler, runs) => {
    let attempt: Attempt | undefined;
    let interruption: Interruption | undefined;
    function begin(): Promise<AttemptResult> | AttemptResult {
      if (interruption || !hasTimeFor(handler)) return { kind: interruption ?? "stopped", isInDoubt: false };
      attempt = start(handler, runs);
      return attempt.result;
    }
    line = line.then(() => setImmediate());
    return {
      result: line.then(begin),
      interrupt(why) {
        interruption ??= why;
        attempt?.interrupt(why);
      },
    };
  };
}
