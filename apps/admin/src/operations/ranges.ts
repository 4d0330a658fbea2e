import type { RANGES } from "./schemas/overview.ts";

type RangeName = (typeof RANGES)[number];

export const RANGE_FLAG = { "--range <range>": "1h, 24h, 7d or 30d (default: 24h)" };

const CHARTS: Record<RangeName, { bucketSeconds: number; buckets: number }> = {
  "1h": { bucketSeconds: 60, buckets: 60 },
  "24h": { bucketSeconds: 1800, buckets: 48 },
  "7d": { bucketSeconds: 3 * 3600, buckets: 56 },
  "30d": { bucketSeconds: 12 * 3600, buckets: 60 },
};

export type Range = ReturnType<typeof readRange>;

/** The range is as long as its name says. Buckets start at round times, so the first and the last hold only a part. */
export function readRange(range: RangeName = "24h") {
  const { bucketSeconds, buckets } = CHARTS[range];
  const bucketMs = bucketSeconds * 1000;
  const untilMs = Date.now();
  const sinceMs = untilMs - buckets * bucketMs;
  const time = (ms: number) => new Date(ms).toISOString();
  const starts = Array.from({ length: buckets + 1 }, (_, index) =>
    time(sinceMs - (sinceMs % bucketMs) + index * bucketMs),
  );
  return { range, since: time(sinceMs), until: time(untilMs), bucketSeconds, starts };
}
