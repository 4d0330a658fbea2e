import { Hono } from "hono";
import { Gauge, type Registry } from "prom-client";
import { type Health, SCRAPE_DEADLINE_MS } from "./health.ts";
import { settlesWithin } from "./loop.ts";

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
