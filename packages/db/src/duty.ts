import type { Fragment } from "./sql/fragment.ts";

/** What a turn leaves for the next, if its drain ends before its work does. */
export interface Bookmark {
  text: string | null;
}

/**
 * Background work that a worker repeats as a loop. A drain has no loops, so it must be told when the work is due: while
 * `isDue` holds, or else for whichever drain takes the `turn`, after which none does for `restMs` or else `everyMs`.
 */
export type Duty = { everyMs: number; runOnce(bookmark?: Bookmark): Promise<unknown> } & (
  | { isDue(): Fragment }
  | { turn: { name: string; restMs?: number } }
);
