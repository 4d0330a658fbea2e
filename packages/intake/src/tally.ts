import { type LiveSecret, MINUTE_MS, VERIFICATION_CODES } from "@hookwell/core";
import { addTallies, type Database, type DeliveryCount, readSecretMatches } from "@hookwell/db";
import { Counter, Gauge, Histogram, type Registry } from "prom-client";
import type { Outcome } from "./accept.ts";

const OUTCOMES: Outcome["kind"][] = ["accepted", "duplicate", "skipped", "handshake", "rejected", "unavailable"];

interface Match {
  source: string;
  label: string;
  atMs: number;
  saved: boolean;
}

/** Counts deliveries: for Prometheus as they happen, and for the console at each flush. */
export class Tally {
  readonly #deliveries: Counter<"source" | "outcome">;
  readonly #skipped: Counter<"source">;
  readonly #rejections: Counter<"source" | "code">;
  readonly #replyTime: Histogram<"source">;
  readonly #matches = new Map<string, Match>();
  /** By source and minute. */
  #unsaved = new Map<string, DeliveryCount>();

  constructor(registry: Registry, sources: readonly string[]) {
    const registers = [registry];
    const matches = this.#matches;
    this.#deliveries = new Counter({
      name: "hookwell_deliveries_total",
      help: "Deliveries by outcome.",
      labelNames: ["source", "outcome"],
      registers,
    });
    this.#skipped = new Counter({
      name: "hookwell_skipped_events_total",
      help: "Delivered events that the source's filter left out.",
      labelNames: ["source"],
      registers,
    });
    this.#rejections = new Counter({
      name: "hookwell_rejections_total",
      help: "Refused deliveries by code.",
      labelNames: ["source", "code"],
      registers,
    });
    this.#replyTime = new Histogram({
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
        const oldestFirst = [...matches.values()].sort((left, right) => left.atMs - right.atMs);
        for (const { source, atMs } of oldestFirst) this.set({ source }, atMs / 1000);
      },
    });
    new Gauge({
      name: "hookwell_secret_last_match_timestamp_seconds",
      help: "When the secret last verified a delivery.",
      labelNames: ["source", "secret"],
      registers,
      collect() {
        for (const { source, label, atMs } of matches.values()) this.set({ source, secret: label }, atMs / 1000);
      },
    });
    // Start each series at 0. Prometheus shows no increase for a series that first appears at 1.
    for (const source of sources) {
      this.#skipped.inc({ source }, 0);
      for (const outcome of OUTCOMES) this.#deliveries.inc({ source, outcome }, 0);
      for (const code of [...VERIFICATION_CODES, "body_too_large", "unknown_tenant"])
        this.#rejections.inc({ source, code }, 0);
    }
  }

  count(source: string, outcome: Outcome, seconds: number): void {
    const { kind } = outcome;
    this.#deliveries.inc({ source, outcome: kind });
    this.#replyTime.observe({ source }, seconds);
    if (kind === "rejected") this.#rejections.inc({ source, code: outcome.refusal.code });
    if (kind === "handshake" || kind === "unavailable") return;
    const minutes = Math.floor(Date.now() / MINUTE_MS);
    const key = `${source} ${minutes}`;
    let counts = this.#unsaved.get(key);
    if (!counts) {
      const minute = new Date(minutes * MINUTE_MS).toISOString();
      counts = { source, minute, accepted: 0, duplicate: 0, rejected: 0, skipped: 0 };
      this.#unsaved.set(key, counts);
    }
    if (kind !== "skipped") counts[kind]++;
    if (kind === "rejected" || outcome.skipped === 0) return;
    counts.skipped += outcome.skipped;
    this.#skipped.inc({ source }, outcome.skipped);
  }

  matched(source: string, secrets: readonly LiveSecret[], atMs: number): void {
    for (const { label } of secrets) this.#matches.set(`${source} ${label}`, { source, label, atMs, saved: false });
  }

  /** Loads the match times that earlier processes saved, so that a restart does not hide a silent source. */
  async recall(sql: Database, sources: readonly string[]): Promise<void> {
    for (const { source, label, matchedAt } of await readSecretMatches(sql)) {
      if (!sources.includes(source) || this.#matches.has(`${source} ${label}`)) continue;
      this.#matches.set(`${source} ${label}`, { source, label, atMs: matchedAt.getTime(), saved: true });
    }
  }

  async flush(sql: Database): Promise<void> {
    const counts = [...this.#unsaved.values()];
    const matches = [...this.#matches.values()].filter((match) => !match.saved);
    if (counts.length + matches.length === 0) return;
    this.#unsaved = new Map();
    await addTallies(
      sql,
      counts,
      matches.map(({ source, label, atMs }) => ({ source, label, at: new Date(atMs).toISOString() })),
    );
    for (const match of matches) match.saved = true;
  }
}
