import { collectDefaultMetrics, Gauge, Registry } from "prom-client";
import { oneAtATime, SCRAPE_DEADLINE_MS } from "./health.ts";
import { settlesWithin } from "./loop.ts";

/**
 * Each service has its own registry, because `hookwell dev` runs three services in one process. Labels must come from
 * the config, never from a delivery.
 */
export function createRegistry({ opsPort }: { opsPort?: number }): Registry {
  const registry = new Registry();
  // The default metrics are sampled on timers, which is wasted work if there is no port to scrape.
  if (opsPort !== undefined) collectDefaultMetrics({ register: registry });
  return registry;
}

/** Returns a function that adds a gauge over one field of the rows. A scrape reads the rows once for all of them. */
export function gaugesOver<Row>(
  registry: Registry,
  labels: (keyof Row & string)[],
  read: () => Promise<readonly Row[]>,
) {
  // While Postgres is unreachable these series are absent, and the scrape still returns the others.
  const rows = oneAtATime(() => read().catch(() => []));
  return (name: string, help: string, field: keyof Row) =>
    new Gauge({
      name,
      help,
      labelNames: labels,
      registers: [registry],
      async collect() {
        const reading = rows();
        const found = (await settlesWithin(SCRAPE_DEADLINE_MS, reading)) ? await reading : [];
        this.reset();
        for (const row of found) this.labels(...labels.map((label) => String(row[label]))).set(Number(row[field]));
      },
    });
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
  readScheduled(): Promise<readonly { handler: string; scheduled: number }[]>;
  readSources(): Promise<readonly SourceRow[]>;
}

/** These gauges are read from Postgres at each scrape, so all processes report the same figures. */
export function addBacklogGauges(
  registry: Registry,
  { sources, readHandlers, readScheduled, readSources }: BacklogReaders,
): void {
  const perHandler = gaugesOver(registry, ["handler"], readHandlers);
  perHandler("hookwell_backlog_runs", "Runs that are due and not yet started.", "backlog");
  perHandler("hookwell_backlog_oldest_seconds", "How long the oldest of those has been due.", "oldestSeconds");
  perHandler("hookwell_delayed_runs", "Runs that wait for a retry.", "delayed");
  perHandler("hookwell_dead_runs", "Runs that are dead, until replayed or cancelled.", "dead");
  perHandler("hookwell_handler_paused", "1 while the handler is paused.", "paused");
  perHandler("hookwell_handler_workers", "Live workers that serve the handler.", "workers");
  gaugesOver(registry, ["handler"], readScheduled)(
    "hookwell_scheduled_runs",
    "Runs that wait on purpose.",
    "scheduled",
  );

  const perSource = gaugesOver<SourceRow>(registry, ["source"], async () => [
    ...sources.map((source) => ({ source, backlog: 0, oldestSeconds: 0 })),
    ...(await readSources()),
  ]);
  perSource("hookwell_undispatched_events", "Events that are stored and not yet dispatched.", "backlog");
  perSource("hookwell_undispatched_oldest_seconds", "How long the oldest of those has waited.", "oldestSeconds");
}
