import { describeFailure } from "./outages.ts";

/** Less than Prometheus's default of 10 s, so that a frozen database does not fail the whole scrape. */
export const SCRAPE_DEADLINE_MS = 5000;

/** Each check returns a sentence that describes the problem, or undefined if there is none. */
export interface Health {
  /** Reports only problems that a restart would fix. An unreachable server is not one of them. */
  liveness?(): string | undefined;
  readiness(): Promise<string | undefined>;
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
