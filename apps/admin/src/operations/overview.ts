import { summarizeCatchUp } from "@hookwell/catch-up";
import { type PipelineFacts, readPipeline } from "@hookwell/checks";
import { ALIAS_TYPE } from "@hookwell/core";
import * as db from "@hookwell/db";
import type { Parts, Period } from "@hookwell/operations";
import { parseInput } from "@hookwell/operations";
import { secretLabel, TENANT_SECRETS_LABEL } from "@hookwell/service";
import { countEvents } from "../queries/count-events.ts";
import { readDeliveryCounts, readTotals } from "../queries/read-overview.ts";
import { groupDeadRuns, OVERVIEW_LIMITS } from "./dead-runs.ts";
import { findWhatNeedsAttention } from "./doctor/attention.ts";
import { type HandlerSummary, type Overview, type OverviewQuery, overviewQuery } from "./schemas/overview.ts";

const CHARTS: Record<Overview["range"], { bucketSeconds: number; buckets: number }> = {
  "1h": { bucketSeconds: 60, buckets: 60 },
  "24h": { bucketSeconds: 1800, buckets: 48 },
  "7d": { bucketSeconds: 3 * 3600, buckets: 56 },
  "30d": { bucketSeconds: 12 * 3600, buckets: 60 },
};

function summarizeHandlers(
  registered: readonly db.RegisteredHandler[],
  { handlers, undispatched }: Pick<PipelineFacts, "handlers" | "undispatched">,
): HandlerSummary[] {
  return handlers.flatMap(({ handler: name, ...counts }) => {
    const found = registered.find((one) => one.handler === name);
    if (!found) return [];
    const awaitingDispatch = undispatched.find(({ source }) => source === counts.source)?.backlog ?? 0;
    return [{ name, patterns: [...found.patterns], entityKind: found.entityKind, ...counts, awaitingDispatch }];
  });
}

export async function listHandlers({ sql }: Pick<Parts, "sql">): Promise<HandlerSummary[]> {
  const [registered, handlers, undispatched] = await Promise.all([
    db.listRegisteredHandlers(sql),
    db.readHandlerBacklogs(sql),
    db.readSourceBacklogs(sql),
  ]);
  return summarizeHandlers(registered, { handlers, undispatched });
}

/** Each figure is counted by the filter of the list that it links to, so the two cannot disagree. */
async function countListed(sql: db.Database, period: Period): Promise<Pick<Overview, "events" | "keptRejections">> {
  const [received, seeded, pending, withDeadRun, keptRejections] = await Promise.all([
    countEvents(sql, period),
    countEvents(sql, { ...period, types: ["seeded", ALIAS_TYPE] }),
    countEvents(sql, { state: "pending" }),
    countEvents(sql, { deadIn: "*" }),
    db.countKeptRejections(sql, period),
  ]);
  return { events: { received, seeded, pending, withDeadRun }, keptRejections };
}

export async function overview(parts: Parts, input: OverviewQuery = {}): Promise<Overview> {
  const { sql, keyring, config } = parts;
  const { range = "24h" } = parseInput(overviewQuery, input);
  const { bucketSeconds, buckets } = CHARTS[range];
  const bucketMs = bucketSeconds * 1000;
  const fromMs = (Math.floor(Date.now() / bucketMs) - buckets + 1) * bucketMs;
  const period = { since: new Date(fromMs).toISOString(), until: new Date().toISOString() };
  const facts = await readPipeline(
    sql,
    config.sources.map((source) => source.name),
  );
  const [attention, counts, matches, registered, dead, totals, listed] = await Promise.all([
    findWhatNeedsAttention(parts, facts),
    readDeliveryCounts(sql, new Date(fromMs), bucketSeconds),
    db.readSecretMatches(sql),
    db.listRegisteredHandlers(sql),
    groupDeadRuns(sql, keyring, facts.handlers, OVERVIEW_LIMITS),
    readTotals(sql),
    countListed(sql, period),
  ]);

  const sources = config.sources.map((source) => {
    const { name, provider, options } = source;
    const own = <Row extends { source: string }>(rows: readonly Row[]) => rows.filter((row) => row.source === name);
    const byBucket = new Map(own(counts).map((row) => [row.bucket, row]));
    const series = Array.from({ length: buckets }, (_, index) => {
      const { accepted = 0, duplicate = 0, rejected = 0 } = byBucket.get(index) ?? {};
      return { at: new Date(fromMs + index * bucketMs).toISOString(), accepted, duplicate, rejected };
    });
    const sum = (outcome: "accepted" | "duplicate" | "rejected") => series.reduce((all, at) => all + at[outcome], 0);
    const { backlog = 0, oldestSeconds = 0 } = own(facts.undispatched)[0] ?? {};
    const labels = options.tenants?.secrets
      ? [TENANT_SECRETS_LABEL]
      : options.secrets.map((secret, index) => secretLabel(secret, `secrets[${index}]`));
    return {
      name,
      provider: provider.name,
      totals: { accepted: sum("accepted"), duplicate: sum("duplicate"), rejected: sum("rejected") },
      series,
      backlog,
      oldestSeconds,
      catchUp: summarizeCatchUp(source, own(facts.catchUps)[0]),
      secrets: labels.map((label) => {
        return {
          label,
          matchedAt:
            own(matches)
              .find((match) => match.label === label)
              ?.matchedAt.toISOString() ?? null,
        };
      }),
    };
  });
  return {
    range,
    ...period,
    bucketSeconds,
    attention,
    ...totals,
    ...listed,
    sources,
    handlers: summarizeHandlers(registered, facts),
    deadGroups: dead.groups,
    omittedDeadRuns: dead.omitted,
  };
}
