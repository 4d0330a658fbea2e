import { checkHandler, checkOptionsOf, readHandlerFacts } from "@hookwell/checks";
import * as db from "@hookwell/db";
import { defineOperation, name, OperationError, section, table } from "@hookwell/operations";
import { hideErrorGroups } from "../access/hide.ts";
import { type AttemptCount, readAttemptCounts } from "../queries/read-overview.ts";
import { requireHandler } from "./changes/handlers.ts";
import { describeFindings } from "./doctor/diagnose.ts";
import { describeFailedRuns, groupFailedRuns } from "./error-groups.ts";
import { describeHandlers, summarizeHandlers } from "./handlers.ts";
import { RANGE_FLAG, readRange } from "./ranges.ts";
import { type HandlerDetail, handlerDetail, overviewQuery } from "./schemas/overview.ts";

function addUp(rows: readonly AttemptCount[]): HandlerDetail["totals"] {
  const sum = (field: "done" | "failed" | "totalMs") => rows.reduce((all, row) => all + row[field], 0);
  const [done, failed] = [sum("done"), sum("failed")];
  const meanMs = Math.round(sum("totalMs") / Math.max(done + failed, 1));
  return { done, failed, meanMs, longestMs: Math.max(0, ...rows.map(({ longestMs }) => longestMs)) };
}

function describeHandler(detail: HandlerDetail): string[] {
  const { done, failed, meanMs, longestMs } = detail.totals;
  const attempts = [
    ["DONE", "FAILED", "MEAN", "LONGEST"],
    [done, failed, `${meanMs} ms`, `${longestMs} ms`],
  ];
  return [
    ...describeFindings(detail.findings),
    "",
    ...describeHandlers([detail.handler]),
    ...section(`Attempts (${detail.range})`, table(attempts, "  ")),
    ...describeFailedRuns(detail),
  ];
}

export const getHandler = defineOperation({
  role: "viewer",
  route: "GET /handler",
  summary: "A handler's attempts over time, and its errors",
  input: overviewQuery.extend({ name }),
  output: handlerDetail,
  hide: hideErrorGroups,
  command: {
    usage: "handlers show <name>",
    description: "show a handler's successes, failures and duration, and group its errors",
    flags: RANGE_FLAG,
    print: describeHandler,
  },

  async run(parts, query) {
    const { sql, config } = parts;
    await requireHandler(sql, query.name);
    const range = readRange(query.range);
    const { starts, ...shownRange } = range;
    const options = checkOptionsOf(config);
    const [all, undispatched, workers, counts] = await Promise.all([
      readHandlerFacts(sql, options),
      db.readSourceBacklogs(sql),
      db.readWorkerStatus(sql, options.drainGapMs),
      readAttemptCounts(sql, query.name, range),
    ]);
    const handlers = all.filter(({ handler }) => handler === query.name);
    const [handler] = await summarizeHandlers(parts, { handlers, undispatched });
    if (!handler) throw new OperationError("not_found", `${query.name} has just been retired.`);
    return {
      handler,
      findings: handlers.flatMap((facts) => checkHandler(facts, workers, options)),
      ...shownRange,
      totals: addUp(counts),
      series: starts.map((at, index) => ({ at, ...addUp(counts.filter(({ bucket }) => bucket === index)) })),
      ...(await groupFailedRuns(parts, handlers)),
    };
  },
});
