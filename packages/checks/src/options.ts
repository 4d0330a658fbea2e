import { type Config, drainGapMs, MINUTE_MS } from "@hookwell/core";

/** What the checks judge by. */
export interface CheckOptions {
  /** The names of the sources in the config. */
  sources: readonly string[];
  backlogMs: number;
  failingMs: number;
  /** How long ago the last drain may be, where there is no other worker. */
  drainGapMs: number;
  silentMs: Readonly<Record<string, number>>;
  queueIsDown?: boolean;
}

/** The only place that has the thresholds, so that no page or alert can judge by others. */
export function checkOptionsOf({ sources = [], alerts }: Partial<Config> = {}): CheckOptions {
  return {
    sources: sources.map(({ name }) => name),
    // A backlog must be older before it is worth waking someone.
    backlogMs: alerts?.backlogMs ?? (alerts ? 5 : 1) * MINUTE_MS,
    drainGapMs: drainGapMs(alerts),
    failingMs: alerts?.failingMs ?? 5 * MINUTE_MS,
    silentMs: alerts?.silentMs ?? {},
  };
}

export const isOverdue = (oldestSeconds: number, { backlogMs }: CheckOptions) => oldestSeconds * 1000 > backlogMs;
