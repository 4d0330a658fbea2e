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
  /** Calls `onProgress` after each step that leaves more to do. */
  run(onProgress: () => void): Promise<unknown>;
}

interface JobParts extends Holding {
  leaseMs: number;
}

async function repeat(step: () => Promise<unknown>, signal: AbortSignal, onProgress: () => void): Promise<void> {
  while (!signal.aborted && (await step()) === true) onProgress();
}

export function jobOf(duty: Duty, parts: JobParts): Job {
  const { sql, stopping, leaseMs } = parts;
  if ("isDue" in duty) return { isDue: duty.isDue, run: (onProgress) => repeat(duty.runOnce, stopping, onProgress) };

  const { name, restMs = duty.everyMs } = duty.turn;
  const turn = { name: `drain ${name}`, holder: randomUUID(), leaseMs };
  async function run(onProgress: () => void): Promise<void> {
    const [taken, [stored]] = await sql.batch([takeTurn(sql, turn), readTurn(sql, turn)]);
    if (taken.length === 0) return;
    const bookmark: Bookmark = { text: stored?.state || null };
    // A turn that was cut short leaves no rest, so the next drain continues it. One that fails does, or it would be
    // repeated by every call.
    await holdTurn(parts, turn, (signal) => repeat(() => duty.runOnce(bookmark), signal, onProgress)).finally(() =>
      sql.batch([renewTurn(sql, turn, bookmark.text ?? ""), endTurn(sql, turn, stopping.aborted ? 0 : restMs)]),
    );
  }
  return { isDue: () => isTurnFree(turn), run };
}
