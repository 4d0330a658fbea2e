import { collectDefaultMetrics, Gauge, Registry } from "prom-client";
import { oneAtATime } from "./health.ts";

/** One per service, since `hookwell dev` runs three in a process. Labels come from config, never from a delivery. */
export function createRegistry({ opsPort }: { opsPort?: number }): Registry {
  const registry = new Registry();
  // These sample on timers, which is wasted where nothing can scrape them.
  if (opsPort !== undefined) collectDefaultMetrics({ register: registry });
  return registry;
}

interface Waiting {
  backlog: number;
  oldestSeconds: number;
}

type HandlerRow = Waiting & { handler: string; dead: number; delayed: number; paused: boolean; workers: number };
type SourceRow = Waiting & { source: string };

export interface BacklogReaders {
  sources: readonly string[];
  readHandlers(): Promise<readonly HandlerRow[]>;
  readSources(): Promise<readonly SourceRow[]>;
}

/** Read from Postgres at each scrape, so every process that serves them gives the same figures. */
export function addBacklogGauges(registry: Registry, { sources, readHandlers, readSources }: BacklogReaders): void {
  function gaugesOver<Row>(label: keyof Row & string, read: () => Promise<readonly Row[]>) {
    // With Postgres away these series are absent, and the scrape still serves the others.
    const rows = oneAtATime(() => read().catch(() => []));
    return (name: string, help: string, field: keyof Row) =>
      new Gauge({
        name,
        help,
        labelNames: [label],
        registers: [registry],
        async collect() {
          const found = await rows();
          this.reset();
          for (const row of found) this.labels(String(row[label])).set(Number(row[field]));
        },
      });
  }

  const perHandler = gaugesOver("handler", readHandlers);
  perHandler("hookwell_backlog_runs", "Runs that are due and not yet started.", "backlog");
  perHandler("hookwell_backlog_oldest_seconds", "How long the oldest of those has been due.", "oldestSeconds");
  perHandler("hookwell_delayed_runs", "Runs that wait for a retry.", "delayed");
  perHandler("hookwell_dead_runs", "Runs that are dead, until replayed or cancelled.", "dead");
  perHandler("hookwell_handler_paused", "1 while the handler is paused.", "paused");
  perHandler("hookwell_handler_workers", "Live workers that serve the handler.", "workers");

  const perSource = gaugesOver<SourceRow>("source", async () => [
    ...sources.map((source) => ({ source, backlog: 0, oldestSeconds: 0 })),
    ...(await readSources()),
  ]);
  perSource("hookwell_undispatched_events", "Events that are stored and not yet dispatched.", "backlog");
  perSource("hookwell_undispatched_oldest_seconds", "How long the oldest of those has waited.", "oldestSeconds");
}
