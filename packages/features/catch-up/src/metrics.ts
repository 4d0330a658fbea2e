import type { Database } from "@hookwell/db";
import { gaugesOver } from "@hookwell/service";
import { Counter, type Registry } from "prom-client";
import { type CatchUpStatus, readCatchUps } from "./status.ts";

export interface CatchUpMetrics {
  recovered(source: string, count: number): void;
  failed(source: string): void;
}

const withTimestamp = (status: CatchUpStatus) => ({
  ...status,
  lastPassSeconds: (status.lastPassAt?.getTime() ?? 0) / 1000,
});

export function addCatchUpMetrics(registry: Registry, sql: Database, sources: readonly string[]): CatchUpMetrics {
  function counter(name: string, help: string) {
    const made = new Counter({ name, help, labelNames: ["source"], registers: [registry] });
    for (const source of sources) made.inc({ source }, 0);
    return made;
  }
  const recovered = counter("hookwell_catch_up_recovered_total", "Events that never arrived and were fetched.");
  const errors = counter("hookwell_catch_up_errors_total", "Attempts at a catch-up pass that failed.");

  const perSource = gaugesOver(registry, ["source"], async () => (await readCatchUps(sql, sources)).map(withTimestamp));
  perSource("hookwell_catch_up_last_pass_timestamp_seconds", "When the last complete pass ended.", "lastPassSeconds");
  perSource("hookwell_catch_up_failures", "Failed attempts since the last complete pass.", "failures");

  return {
    recovered: (source, count) => recovered.inc({ source }, count),
    failed: (source) => errors.inc({ source }),
  };
}
