import * as db from "@hookwell/db";
import {
  byId,
  defineOperation,
  filterHints,
  headerSection,
  OperationError,
  pageTable,
  parseId,
  readPage,
  readPeriod,
  safe,
  section,
  toSeconds,
} from "@hookwell/operations";
import { hideRejectionContent } from "../access/hide.ts";
import { viewHeaders } from "./content.ts";
import { explain } from "./explain/explain.ts";
import {
  type Explanation,
  explanation,
  type RejectionSummary,
  rejectionPage,
  rejectionQuery,
} from "./schemas/rejections.ts";

function summarize(row: db.RejectionRow): RejectionSummary {
  const { id, source, tenant, receivedAt, code, detail, retryable, retryState, bodyBytes } = row;
  return { id, source, tenant, receivedAt: receivedAt.toISOString(), code, detail, retryable, retryState, bodyBytes };
}

const noSuchRejection = (id: string) =>
  new OperationError(
    "not_found",
    `No kept rejection has the id ${id}. Rejections are deleted after ${db.REJECTION_CAPS.days} days, or sooner in a flood.`,
  );

const indented = (lines: string[]) => lines.map((line) => safe`  ${line}`);

function describeExplanation(rejection: Explanation): string[] {
  return [
    safe`Rejection ${rejection.id} of ${rejection.source}${rejection.tenant ? `, tenant ${rejection.tenant},` : ""} at ${rejection.receivedAt}: ${rejection.code}`,
    ...section(`Cause (${rejection.cause})`, indented([rejection.explanation])),
    ...section("Remedy", indented([rejection.remedy])),
    ...section("Ruled out", indented(rejection.tried)),
    ...section("Not checked", indented(rejection.unchecked)),
    ...headerSection(rejection.headers),
  ];
}

export const listRejections = defineOperation({
  role: "viewer",
  route: "GET /rejections",
  summary: "List refused deliveries",
  input: rejectionQuery,
  output: rejectionPage,
  command: {
    usage: "rejections list",
    description: "list refused deliveries, newest first",
    flags: {
      "--source <name>": "those of this source",
      "--tenant <id>": "those of this tenant",
      "--code <code>": "those with this code, such as signature_mismatch",
    },
    print: (page) =>
      pageTable(page, "No rejection is kept that matches.", {
        ID: ({ id }) => id,
        RECEIVED: ({ receivedAt }) => toSeconds(receivedAt),
        SOURCE: ({ source }) => source,
        TENANT: ({ tenant }) => tenant,
        CODE: ({ code }) => code,
        RETRY: ({ retryState, retryable }) => retryState ?? (retryable ? "possible" : null),
      }),
  },

  async run(parts, query) {
    const { sql, keyring } = parts;
    const filter = { ...query, ...readPeriod(query) };
    const listed = readPage(
      query,
      (page) => db.listRejections(sql, keyring, filter, page),
      (row) => row.id,
      summarize,
    );
    const [page, kept] = await Promise.all([listed, db.countKeptRejections(sql, filter)]);
    return { ...page, kept, hints: await filterHints(parts, query, kept) };
  },
});

export const explainRejection = defineOperation({
  role: "viewer",
  route: "GET /rejections/{id}",
  summary: "Explain a rejection",
  input: byId,
  output: explanation,
  hide: hideRejectionContent,
  reads: "rejection",
  command: {
    usage: "rejections explain <id>",
    description: "try the usual causes of a rejection, and name the one that fits",
    print: describeExplanation,
  },

  async run(parts, { id }) {
    const rejection = await db.readRejection(parts.sql, parts.keyring, parseId(id, noSuchRejection));
    if (!rejection) throw noSuchRejection(id);
    const headers = viewHeaders(parts.config, JSON.parse(rejection.headers));
    return { ...summarize(rejection), ...(await explain(parts, rejection)), method: rejection.method, headers };
  },
});
