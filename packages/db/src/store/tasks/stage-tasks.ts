// A task must exist if and only if the run that enqueued it committed, and that commit may be in another database. So an
// attempt *stages* its tasks here just before it commits, under its claim's token. They have no runs yet, and do nothing.
// The transaction that marks the run as done, or that settles it after a crash, gives them their runs.
//
// The app's database therefore never holds a task's data, and an erasure has only one place to clear.
import { hash } from "node:crypto";
import type { NewTask } from "@hookwell/core";
import type { Database } from "../../connect.ts";
import { keepIndexedPlan } from "../../planner.ts";
import { STAGE_TASKS, tasks } from "../../schema/tasks.ts";
import { t } from "../../sql/aliases.ts";
import { rowsAs } from "../../sql/lists.ts";
import { encodeTask } from "../content/codec.ts";
import type { Keyring } from "../content/keyring.ts";
import type { ClaimedRun } from "../runs/claim-runs.ts";

/**
 * Returns the argument of the function `stage_tasks`: an array of the type `staged_task`, as text. Each value in it is a
 * number, a checked name or base64, so it needs no escaping, even between single quotes.
 */
export function encodeTasks(keyring: Keyring, added: readonly NewTask<ClaimedRun>[]): string {
  const cipher = keyring.current;
  const counts = new Map<string, number>();
  const rows = added.map(({ parent: { runId, token, event }, name, data, key, delayMs, depth }) => {
    const ordinal = counts.get(`${runId} ${name}`) ?? 0;
    counts.set(`${runId} ${name}`, ordinal + 1);
    const keyHash = key && hash("sha256", JSON.stringify([name, event.tenant ?? "", key]), "base64");
    const body = encodeTask(cipher, { parentId: runId, handler: name, ordinal }, data).toString("base64");
    return `"(${[runId, token, delayMs, ordinal, depth, cipher?.id ?? 0, keyHash, name, body].join()})"`;
  });
  return `{${rows.join()}}`;
}

export interface Staging {
  /** From `encodeTasks`. */
  encoded: string | undefined;
  /** Runs that an earlier call may have staged tasks for, under the same token. */
  repeated: readonly ClaimedRun[];
}

/** For attempts whose own transactions are in another database, or that have none. */
export async function stageTasks(sql: Database, stagings: readonly Staging[]): Promise<void> {
  const repeated = stagings
    .flatMap((one) => one.repeated)
    .map(({ runId, token, event }) => ({ runId, token, eventId: event.id }));
  const given = rowsAs("given", repeated, { runId: tasks.parentId, token: tasks.claim, eventId: "bigint" });
  const clear = sql`
    delete from ${t} using ${given}
    where ${t.eventId} = any (array[${given.eventId}]) and ${t.parentId} = ${given.runId} and ${t.claim} = ${given.token}`;
  const all = `{${stagings.flatMap(({ encoded }) => encoded?.slice(1, -1) ?? []).join()}}`;
  await sql.batch([
    ...(repeated.length > 0 ? [keepIndexedPlan(sql), clear] : []),
    sql`select ${STAGE_TASKS}(${all}::text)`,
  ]);
}
