import { type LiveSecret, MINUTE_MS } from "@hookwell/core";
import { addTallies, type Database, type DeliveryCount, readSecretMatches, wasNotCommitted } from "@hookwell/db";
import type { Outcome } from "./accept.ts";

const COUNTED = ["accepted", "duplicate", "rejected", "skipped"] as const;

interface Match {
  source: string;
  label: string;
  atMs: number;
  saved: boolean;
}

/** Counts deliveries for the console, and notes when each secret last matched. */
export class Tally {
  readonly #matches = new Map<string, Match>();
  /** By source and minute. */
  #unsaved = new Map<string, DeliveryCount>();

  get matches(): Match[] {
    return [...this.#matches.values()];
  }

  count(source: string, outcome: Outcome): void {
    const { kind } = outcome;
    if (kind === "handshake" || kind === "unavailable") return;
    const counts = this.#countsOf(source, Date.now());
    if (kind !== "skipped") counts[kind]++;
    if (kind !== "rejected") counts.skipped += outcome.skipped;
  }

  #countsOf(source: string, atMs: number): DeliveryCount {
    const minutes = Math.floor(atMs / MINUTE_MS);
    const key = `${source} ${minutes}`;
    let counts = this.#unsaved.get(key);
    if (!counts) {
      const minute = new Date(minutes * MINUTE_MS).toISOString();
      counts = { source, minute, accepted: 0, duplicate: 0, rejected: 0, skipped: 0 };
      this.#unsaved.set(key, counts);
    }
    return counts;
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
    const matches = this.matches.filter((match) => !match.saved);
    if (counts.length + matches.length === 0) return;
    this.#unsaved = new Map();
    await addTallies(
      sql,
      counts,
      matches.map(({ source, label, atMs }) => ({ source, label, at: new Date(atMs).toISOString() })),
    ).catch((error) => {
      // Counts that may have been written are dropped, because writing them again could double them.
      for (const failed of wasNotCommitted(error) ? counts : []) {
        const current = this.#countsOf(failed.source, Date.parse(failed.minute));
        for (const kind of COUNTED) current[kind] += failed[kind];
      }
      throw error;
    });
    for (const match of matches) match.saved = true;
  }
}
