import * as db from "@hookwell/db";
import type { Parts } from "@hookwell/operations";
import { OperationError, parseId, parseInput, readPage, readPeriod } from "@hookwell/operations";
import { viewHeaders } from "./content.ts";
import { explain } from "./explain/explain.ts";
import { type Explanation, type RejectionQuery, type RejectionSummary, rejectionQuery } from "./schemas/rejections.ts";

function summarize(row: db.RejectionRow): RejectionSummary {
  const { id, source, tenant, receivedAt, code, detail, retryable, retryState, bodyBytes } = row;
  return { id, source, tenant, receivedAt: receivedAt.toISOString(), code, detail, retryable, retryState, bodyBytes };
}

export async function listRejections({ sql, keyring }: Parts, input: RejectionQuery = {}) {
  const query = parseInput(rejectionQuery, input);
  const filter = { ...query, ...readPeriod(query) };
  const listed = readPage(
    query,
    (page) => db.listRejections(sql, keyring, filter, page),
    (row) => row.id,
    summarize,
  );
  const [page, kept] = await Promise.all([listed, db.countKeptRejections(sql, filter)]);
  return { ...page, kept };
}

const noSuchRejection = (id: string) =>
  new OperationError(
    "not_found",
    `No kept rejection has the id ${id}. Rejections are deleted after ${db.REJECTION_CAPS.days} days, or sooner in a flood.`,
  );

export async function explainRejection(parts: Parts, id: string): Promise<Explanation> {
  const rejection = await db.readRejection(parts.sql, parts.keyring, parseId(id, noSuchRejection));
  if (!rejection) throw noSuchRejection(id);
  const headers = viewHeaders(parts.config, JSON.parse(rejection.headers));
  return { ...summarize(rejection), ...(await explain(parts, rejection)), method: rejection.method, headers };
}
