import { type Queryable, readTurn, renewTurn, takeTurn } from "@hookwell/db";
import type { Ledger } from "@hookwell/queue";

/** In Postgres, a ledger is a turn and its state. */
export function postgresLedger(sql: Queryable): Ledger {
  return async ({ takeOver, state, ...turn }) => {
    const claim = takeOver ? takeTurn(sql, turn) : renewTurn(sql, turn, state);
    const [held, [stored]] = await sql.batch([claim, readTurn(sql, turn)]);
    return { isHolder: held.length > 0, state: stored?.state ?? null };
  };
}
