// An event has no entity, subject or run until a worker dispatches it. So an answer about those can be incomplete, and
// must say so. In a busy pipeline a few events always wait for a moment, which is not worth a warning.
import * as db from "@hookwell/db";

const KEEPING_UP_SECONDS = 2;

/** The events that await dispatch, in one source or in all. It is 0 while workers keep up. */
export async function countAwaitingDispatch(sql: db.Database, source?: string): Promise<number> {
  const [backlogs, { working }] = await Promise.all([db.readSourceBacklogs(sql), db.readWorkerStatus(sql)]);
  return backlogs
    .filter((row) => source === undefined || row.source === source)
    .filter(({ oldestSeconds }) => working === 0 || oldestSeconds > KEEPING_UP_SECONDS)
    .reduce((sum, { backlog }) => sum + backlog, 0);
}
