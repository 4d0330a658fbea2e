import * as db from "@hookwell/db";
import { viewHeaders } from "./content.ts";
import { explain } from "./explain/explain.ts";
import { OperationError, parseId, parseInput } from "./operation-error.ts";
import { readPage } from "./paging.ts";
import type { Parts } from "./parts.ts";
import { type Explanation, type RejectionQuery, type RejectionSummary, rejectionQuery } from "./schemas/rejections.ts";

function summarize(row: db.RejectionRow): RejectionSummary {
  const { id, source, receivedAt, code, detail, retryable, retryState, bodyBytes } = row;
  return { id, source, receivedAt: receivedAt.toISOString(), code, detail, retryable, retryState, bodyBytes };
}

export async function listRejections({ sql }: Parts, input: RejectionQuery = {}) {
  const query = parseInput(rejectionQuery, input);
  return readPage(
    query,
    (page) => db.listRejections(sql, query, page),
    (row) => row.id,
    summarize,
  );
}

const noSuchRejection = (id: string) =>
  new OperationError(
    "not_found",
    `No kept rejection has the id ${id}. They go after ${db.REJECTION_CAPS.days} days, or sooner in a flood.`,
  );

export async function explainRejection(parts: Parts, id: string): Promise<Explanation> {
  const rejection = await db.readRejection(parts.sql, parseId(id, noSuchRejection));
  if (!rejection) throw noSuchRejection(id);
  const headers = viewHeaders(parts.config, JSON.parse(rejection.headers));
  return { ...summarize(rejection), ...explain(parts, rejection), method: rejection.method, headers };
}
