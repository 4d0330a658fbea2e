import { type EventId, MIB, TASK_KEY } from "@hookwell/core";
import {
  decodeContent,
  decodeError,
  fields,
  fragment,
  h,
  isIn,
  type Keyring,
  pick,
  type Queryable,
  r,
  SHOWS_AS_SCHEDULED,
  TASK_CONTENT,
  t,
  tryDecode,
  UnreadableError,
} from "@hookwell/db";

/** One event can cause thousands of tasks, each with much data. */
const MOST = { runs: 500, readBytes: 4 * MIB, shownCharacters: 2000 };

const IS_TASK = fragment<boolean>`${r.subscription} = ${TASK_KEY}`;

const RUN = {
  ...pick(r, "id", "handler", "state", "attempts", "replay", "idempotencyKey"),
  ...pick(r, "createdAt", "startedAt", "endedAt", "dueAt", "error", "failures"),
  retired: fragment<boolean>`${r.handler} not in (select ${h.name} from ${h})`,
  deferred: SHOWS_AS_SCHEDULED,
  isTask: IS_TASK,
  isKept: fragment<boolean>`${t.id} is not null`,
  ...TASK_CONTENT,
  body: fragment<Buffer | null>`
    case when sum(octet_length(${t.body})) over (order by ${r.id}) <= ${MOST.readBytes} then ${t.body} end`,
  total: fragment<number>`how_many`,
};

export type RunRow = Awaited<ReturnType<typeof readRuns>>["runs"][number];

/** An event's runs, with the tasks that it caused. */
export async function readRuns(sql: Queryable, keyring: Keyring, eventId: EventId) {
  const rows = await sql`
    select ${fields(RUN)} from (
      select *, count(*) over ()::int as how_many from ${r} where ${r.eventId} = ${eventId}
      order by ${IS_TASK}, ${isIn(r.state, "dead")} desc, ${r.error} is null, ${isIn(r.state, "done")}, ${r.id} limit ${MOST.runs}
    ) r left join ${t} on ${t.id} = ${r.id} order by ${r.id}`;
  const runs = rows.map((row) => {
    const { id, isKept } = row;
    const content = tryDecode(() => decodeContent(keyring, row));
    const text = content instanceof UnreadableError ? content.message : content?.body.toString();
    const data = text && text.length > MOST.shownCharacters ? `${text.slice(0, MOST.shownCharacters)}…` : text;
    return {
      ...pick(row, "id", "handler", "state", "deferred", "attempts", "replay", "retired", "idempotencyKey"),
      ...pick(row, "createdAt", "startedAt", "endedAt", "dueAt"),
      task: row.isTask ? { isKept, data: data ?? null } : null,
      error: decodeError(keyring, id, row.error),
      failures: row.failures?.map((failure) => ({ ...failure, error: decodeError(keyring, id, failure.error) })),
    };
  });
  return { runs, omitted: (rows[0]?.total ?? 0) - runs.length };
}
