import { Hono } from "hono";
import type { Registry } from "prom-client";
import { type Address, type Listener, listen } from "./listen.ts";

/** Each gives a sentence where something is wrong, and undefined where all is well. */
export interface Health {
  /** Whether a restart would help. A server that is away never fails this. */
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

/** Health and metrics on a port of their own, if one was asked for. */
export async function listenForOps(
  { opsPort, host }: { opsPort?: number; host?: Address["host"] },
  health: Health,
  registry: Registry,
): Promise<Listener | undefined> {
  if (opsPort === undefined) return undefined;
  const app = healthRoutes(health).get("/metrics", async (c) =>
    c.body(await registry.metrics(), 200, { "content-type": registry.contentType }),
  );
  return listen(app.fetch, { port: opsPort, host });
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
