// What intake reports to Prometheus. An app has no `/metrics`, so a mounted intake never loads this file.
import { VERIFICATION_CODES } from "@hookwell/core";
import { Counter, Gauge, Histogram, type Registry } from "prom-client";
import type { Outcome } from "./accept.ts";
import type { BodyBudget } from "./body-budget.ts";
import type { Tally } from "./tally.ts";

const OUTCOMES: Outcome["kind"][] = ["accepted", "duplicate", "skipped", "handshake", "rejected", "unavailable"];

export interface Metrics {
  count(source: string, outcome: Outcome, seconds: number): void;
  countEnqueueFailure(): void;
}

export function addMetrics(registry: Registry, sources: readonly string[], budget: BodyBudget, tally: Tally): Metrics {
  const registers = [registry];
  new Gauge({
    name: "hookwell_body_bytes_in_flight",
    help: "Body bytes between arrival and commit.",
    registers,
    collect() {
      this.set(budget.used);
    },
  });
  const enqueueFailures = new Counter({
    name: "hookwell_enqueue_failures_total",
    help: "Commits whose job could not be added. The sweep finds their events.",
    registers,
  });
  const deliveries = new Counter({
    name: "hookwell_deliveries_total",
    help: "Deliveries by outcome.",
    labelNames: ["source", "outcome"],
    registers,
  });
  const skipped = new Counter({
    name: "hookwell_skipped_events_total",
    help: "Delivered events that the source's filter left out.",
    labelNames: ["source"],
    registers,
  });
  const rejections = new Counter({
    name: "hookwell_rejections_total",
    help: "Refused deliveries by code.",
    labelNames: ["source", "code"],
    registers,
  });
  const replyTime = new Histogram({
    name: "hookwell_reply_seconds",
    help: "Time from a delivery's headers to its reply.",
    labelNames: ["source"],
    buckets: [0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 4],
    registers,
  });
  new Gauge({
    name: "hookwell_last_delivery_timestamp_seconds",
    help: "When the source last had an authentic delivery.",
    labelNames: ["source"],
    registers,
    collect() {
      const oldestFirst = tally.matches.sort((left, right) => left.atMs - right.atMs);
      for (const { source, atMs } of oldestFirst) this.set({ source }, atMs / 1000);
    },
  });
  new Gauge({
    name: "hookwell_secret_last_match_timestamp_seconds",
    help: "When the secret last verified a delivery.",
    labelNames: ["source", "secret"],
    registers,
    collect() {
      for (const { source, label, atMs } of tally.matches) this.set({ source, secret: label }, atMs / 1000);
    },
  });
  // Start each series at 0. Prometheus shows no increase for a series that first appears at 1.
  for (const source of sources) {
    skipped.inc({ source }, 0);
    for (const outcome of OUTCOMES) deliveries.inc({ source, outcome }, 0);
    for (const code of [...VERIFICATION_CODES, "body_too_large", "unknown_tenant"]) rejections.inc({ source, code }, 0);
  }

  return {
    count(source, outcome, seconds) {
      deliveries.inc({ source, outcome: outcome.kind });
      replyTime.observe({ source }, seconds);
      if (outcome.kind === "rejected") rejections.inc({ source, code: outcome.refusal.code });
      if ("ids" in outcome && outcome.skipped > 0) skipped.inc({ source }, outcome.skipped);
    },
    countEnqueueFailure: () => enqueueFailures.inc(),
  };
}
