import { Hono } from "hono";
import { Gauge, type Registry } from "prom-client";
import { settlesWithin } from "./loop.ts";
import { describeFailure } from "./outages.ts";

/** Less than Prometheus's default of 10 s, so that a frozen database does not fail the whole scrape. */
export const SCRAPE_DEADLINE_MS = 5000;

/** Each check returns a sentence that describes the problem, or undefined if there is none. */
export interface Health {
  /** Reports only problems that a restart would fix. An unreachable server is not one of them. */
  liveness?(): string | undefined;
  readiness(): Promise<string | undefined>;
}

export function healthRoutes(health: Health): Hono {
  const answer = (detail: string | undefined) =>
    detail ? Response.json({ status: "unavailable", detail }, { status: 503 }) : Response.json({ status: "ok" });
  return new Hono()
    .get("/healthz", () => answer(health.liveness?.()))
    .get("/readyz", async () => answer(await health.readiness()));
}

/** A process that fails its readiness probe gets no traffic, and so counts no failures. Alerts need this instead. */
function addReadyGauge(registry: Registry, health: Health): void {
  new Gauge({
    name: "hookwell_ready",
    help: "1 while this process can do its job, as /readyz reports.",
    registers: [registry],
    async collect() {
      const problem = health.readiness();
      this.set((await settlesWithin(SCRAPE_DEADLINE_MS, problem)) && (await problem) === undefined ? 1 : 0);
    },
  });
}

export function opsRoutes(health: Health, registry: Registry): Hono {
  addReadyGauge(registry, health);
  return healthRoutes(health).get("/metrics", async (c) =>
    c.body(await registry.metrics(), 200, { "content-type": registry.contentType }),
  );
}

/** Lets probes that overlap share one check, so that a public `/readyz` cannot be used to load the database. */
export function oneAtATime<Result>(check: () => Promise<Result>): () => Promise<Result> {
  let running: Promise<Result> | undefined;
  return () => {
    running ??= check().finally(() => {
      running = undefined;
    });
    return running;
  };
}

/** Turns a check of Postgres into a readiness probe that names the cause. */
export function probeOfPostgres(check: () => Promise<unknown>): Health["readiness"] {
  return oneAtATime(() =>
    check().then(
      () => undefined,
      (error) => describeFailure("Postgres", error),
    ),
  );
}
