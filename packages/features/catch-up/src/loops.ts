// Every worker looks for catch-up passes that are due, and Postgres lets one at a time make each. There is no leader.
import { type Config, catchUpEveryMs, retentionOf } from "@hookwell/core";
import { type Database, type Duty, isTurnFree } from "@hookwell/db";
import type { Registry } from "prom-client";
import { addCatchUpMetrics } from "./metrics.ts";
import { type PassParts, runPassIfDue, type Schedule } from "./run-pass.ts";
import { switchCatchUpOn, switchCatchUpsOff, turnNameOf } from "./schedules.ts";

const CHECK_EVERY_MS = 5000;

export function findSchedules(config: Config): Schedule[] {
  return config.sources.flatMap((source) => {
    const everyMs = catchUpEveryMs(source);
    return everyMs === undefined ? [] : [{ source, everyMs, keyDays: retentionOf(config, source).keyDays }];
  });
}

/** Records which sources have a schedule. The first worker that starts with one fixes how far back it may reach. */
export async function registerSchedules(sql: Database, config: Config): Promise<void> {
  const unscheduled = config.sources.filter((source) => catchUpEveryMs(source) === undefined).map(({ name }) => name);
  await switchCatchUpsOff(sql, unscheduled);
  for (const { source, everyMs } of findSchedules(config)) await switchCatchUpOn(sql, source.name, everyMs);
}

/** One loop for each source that has a schedule. */
export function catchUpLoops(config: Config, registry: Registry, given: Omit<PassParts, "metrics">): Duty[] {
  const schedules = findSchedules(config);
  if (schedules.length === 0) return [];
  const names = schedules.map(({ source }) => source.name);
  const parts = { ...given, metrics: addCatchUpMetrics(registry, given.sql, names) };
  return schedules.map((schedule) => ({
    everyMs: Math.min(schedule.everyMs / 2, CHECK_EVERY_MS),
    isDue: () => isTurnFree(turnNameOf(schedule.source.name)),
    runOnce: () => runPassIfDue(schedule, parts),
  }));
}
