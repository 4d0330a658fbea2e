// Where a follower has got to. It is in the local database, so it goes when the copies do. It is written after them:
// a crash in between repeats a page, whose events are then duplicates.
import { hash } from "node:crypto";
import { type Database, readTurn, renewTurn, takeTurn } from "@hookwell/db";
import type { FollowTarget } from "./target.ts";

export interface Place {
  cursor?: string;
  /** `--since` as it was first read. If an age counted from each start, a long break would leave a gap. */
  since?: string;
}

/** Each server and set of filters has its own. A filter may name a person, so only a hash is stored. */
function turnOf({ url, filters, period }: FollowTarget) {
  const name = `follow ${hash("sha256", JSON.stringify([url, filters, period.until])).slice(0, 32)}`;
  return { name, holder: "dev", leaseMs: 0 };
}

export async function readPlace(sql: Database, target: FollowTarget): Promise<Place> {
  // Whoever asks for one event again should be told what became of it.
  const [row] = target.filters.id || target.filters.key ? [] : await readTurn(sql, turnOf(target));
  return row?.state ? JSON.parse(row.state) : { since: target.period.since };
}

export async function writePlace(sql: Database, target: FollowTarget, place: Place): Promise<void> {
  const turn = turnOf(target);
  await sql.batch([takeTurn(sql, turn), renewTurn(sql, turn, JSON.stringify(place))]);
}
