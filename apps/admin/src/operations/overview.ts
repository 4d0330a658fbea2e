import * as db from "@hookwell/db";
import { secretLabel } from "@hookwell/service";
import { parseInput } from "./operation-error.ts";
import type { Parts } from "./parts.ts";
import {
  type DeadGroup,
  type HandlerSummary,
  type Overview,
  type OverviewQuery,
  overviewQuery,
} from "./schemas/overview.ts";

const CHARTS: Record<Overview["range"], { bucketSeconds: number; buckets: number }> = {
  "1h": { bucketSeconds: 60, buckets: 60 },
  "24h": { bucketSeconds: 1800, buckets: 48 },
  "7d": { bucketSeconds: 3 * 3600, buckets: 56 },
  "30d": { bucketSeconds: 12 * 3600, buckets: 60 },
};

export async function listHandlers({ sql }: Pick<Parts, "sql">): Promise<HandlerSummary[]> {
  const [registered, backlogs] = await Promise.all([db.listRegisteredHandlers(sql), db.readHandlerBacklogs(sql)]);
  return backlogs.flatMap(({ handler: name, ...backlog }) => {
    const found = registered.find((one) => one.handler === name);
    return found ? [{ name, patterns: [...found.patterns], entityKind: found.entityKind, ...backlog }] : [];
  });
}

// A short number is more often a status, such as 502, than an id.
const withoutIds = (error: string) =>
  error.replace(/[\w@.:-]+/g, (word) => (/[\d@]/.test(word) && !/^\d{3}\W?$/.test(word) ? "#" : word));

function groupErrors(latestFirst: readonly db.DeadError[]): DeadGroup[] {
  const groups = new Map<string, DeadGroup>();
  for (const row of latestFirst) {
    const key = `${row.handler} ${withoutIds(row.error ?? "")}`;
    const group = groups.get(key) ?? { ...row, count: 0, lastAt: row.lastAt.toISOString() };
    group.count += row.count;
    groups.set(key, group);
  }
  return [...groups.values()].sort((left, right) => right.count - left.count).slice(0, 20);
}

export async function overview({ sql, config }: Parts, input: OverviewQuery = {}): Promise<Overview> {
  const { range = "24h" } = parseInput(overviewQuery, input);
  const { bucketSeconds, buckets } = CHARTS[range];
  const bucketMs = bucketSeconds * 1000;
  const fromMs = (Math.floor(Date.now() / bucketMs) - buckets + 1) * bucketMs;
  const [counts, backlogs, matches, handlers, errors, totals] = await Promise.all([
    db.readDeliveryCounts(sql, new Date(fromMs), bucketSeconds),
    db.readSourceBacklogs(sql),
    db.readSecretMatches(sql),
    listHandlers({ sql }),
    db.readDeadErrors(sql, 2000),
    db.readTotals(sql),
  ]);

  const sources = config.sources.map(({ name, provider, options }) => {
    const own = <Row extends { source: string }>(rows: readonly Row[]) => rows.filter((row) => row.source === name);
    const byBucket = new Map(own(counts).map((row) => [row.bucket, row]));
    const series = Array.from({ length: buckets }, (_, index) => {
      const { accepted = 0, duplicate = 0, rejected = 0 } = byBucket.get(index) ?? {};
      return { at: new Date(fromMs + index * bucketMs).toISOString(), accepted, duplicate, rejected };
    });
    const sum = (outcome: "accepted" | "duplicate" | "rejected") => series.reduce((all, at) => all + at[outcome], 0);
    const { backlog = 0, oldestSeconds = 0 } = own(backlogs)[0] ?? {};
    return {
      name,
      provider: provider.name,
      totals: { accepted: sum("accepted"), duplicate: sum("duplicate"), rejected: sum("rejected") },
      series,
      backlog,
      oldestSeconds,
      secrets: options.secrets.map((secret, index) => {
        const label = secretLabel(secret, `secrets[${index}]`);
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
  return { range, bucketSeconds, ...totals, sources, handlers, deadGroups: groupErrors(errors) };
}
