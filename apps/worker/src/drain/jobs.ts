// A job is one thing that a drain may find due, such as the dispatch of one source or a turn at retention.
import { randomUUID } from "node:crypto";
import {
  type Bookmark,
  type Duty,
  endTurn,
  type Fragment,
  type Holding,
  holdTurn,
  isTurnFree,
  readTurn,
  renewTurn,
  takeTurn,
} from "@hookwell/db";

export interface Job {
  /** A condition. */
  isDue(): Fragment;
  /** Whether another step like its last would end in time. */
  hasTime(): boolean;
  /** Calls `onProgress` after each step that leaves more to do. */
  run(onProgress: () => void): Promise<unknown>;
}

interface JobParts extends Holding {
  leaseMs: number;
  hasTimeForStep(expectedMs: number): boolean;
}

export function jobOf(duty: Duty, parts: JobParts): Job {
  const { sql, stopping, leaseMs } = parts;
  let lastStepMs = 0;
  const hasTime = () => parts.hasTimeForStep(lastStepMs);

  /** Returns whether the work is finished. */
  async function repeat(signal: AbortSignal, onProgress: () => void, bookmark?: Bookmark): Promise<boolean> {
    while (!signal.aborted && hasTime()) {
      const startedAt = performance.now();
      const hasMore = (await duty.runOnce(bookmark)) === true;
      lastStepMs = performance.now() - startedAt;
      if (!hasMore) return !signal.aborted;
      onProgress();
    }
    return false;
  }

  if ("isDue" in duty) return { isDue: duty.isDue, hasTime, run: (onProgress) => repeat(stopping, onProgress) };

  const { name, restMs = duty.everyMs } = duty.turn;
  const turn = { name: `drain ${name}`, holder: randomUUID(), leaseMs };
  async function run(onProgress: () => void): Promise<void> {
    const [taken, [stored]] = await sql.batch([takeTurn(sql, turn), readTurn(sql, turn)]);
    if (taken.length === 0) return;
    const bookmark: Bookmark = { text: stored?.state || null };
    // A turn that was cut short leaves no rest, so the next drain continues it. One that fails does, or it would be
    // repeated by every call.
    let mayRest = true;
    try {
      mayRest = await holdTurn(parts, turn, (signal) => repeat(signal, onProgress, bookmark));
    } finally {
      await sql.batch([renewTurn(sql, turn, bookmark.text ?? ""), endTurn(sql, turn, mayRest ? restMs : 0)]);
    }
  }
  return { isDue: () => isTurnFree(turn), hasTime, run };
}
