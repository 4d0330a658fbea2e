import type { AnyHandler, EntityRef } from "@hookwell/core";
import type { DrainCall } from "@hookwell/service";
import type { RunReport } from "../run/outcomes.ts";

/** The calls that share a session, oldest first. */
export class OpenCalls {
  #calls: DrainCall[] = [];

  get all(): DrainCall[] {
    if (this.#calls.some((call) => call.hasEnded)) this.#calls = this.#calls.filter((call) => !call.hasEnded);
    return this.#calls;
  }

  add(call: DrainCall): void {
    this.#calls.push(call);
  }

  latest(time: "stopAt" | "deadline"): number {
    return this.all.reduce((latest, call) => Math.max(latest, call[time]), 0);
  }

  msUntil(time: "stopAt" | "deadline"): number {
    return Math.max(this.latest(time) - performance.now(), 0);
  }

  wanting({ name }: Pick<AnyHandler, "name">): DrainCall[] {
    return this.all.filter(({ handlers }) => handlers.some((handler) => handler.name === name));
  }

  /** Undefined if some call wants all of the handler's runs. */
  entitiesFor(handler: AnyHandler): EntityRef[] | undefined {
    const refs = this.wanting(handler).map((call) => call.entityRef);
    return refs.every((ref) => ref !== undefined) ? refs : undefined;
  }

  countDispatched(events: number): void {
    const [call] = this.all;
    if (call) call.counts.dispatched += events;
  }

  /** Takes the runs of one call of a handler that ended in the same way. */
  countRuns(reports: RunReport[]): void {
    const { handler, outcome, failure } = reports[0] as RunReport;
    const counts = (this.wanting({ name: handler })[0] ?? this.all[0])?.counts;
    if (counts && outcome === "done") counts.done += reports.length;
    else if (counts && (outcome === "dead" || failure?.countsAsAttempt)) counts.failed += reports.length;
  }
}
