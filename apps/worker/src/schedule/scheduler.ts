// Keeps one handler's concurrency slots full. A job, the poll, a timer or a finished run may wake the scheduler. It
// then claims runs for its free slots, or a few more, and continues until Postgres has none left. An unnecessary wake-up
// costs one query, and the poll makes up for a missing one, so the queue never has to match what is in Postgres.
import { setImmediate } from "node:timers/promises";
import { type AnyHandler, type KeyedSubscription, type Source, withKey } from "@hookwell/core";
import {
  type Claimed,
  type ClaimedRun,
  type ClaimRules,
  claimRuns,
  FRONT_OF_QUEUE,
  findBatchWaitMs,
  findHandlersWithWork,
  handBackRuns,
  MAX_AHEAD_MS,
  type QueuePosition,
} from "@hookwell/db";
import { retryUntilSuccess } from "@hookwell/service";
import { Execution, type ExecutionParts, MAX_BATCH_BYTES } from "../run/execute-runs.ts";
import { commitsElsewhere } from "../run/handler-databases.ts";
import { ClaimAhead, MAX_AHEAD_BYTES } from "./claim-ahead.ts";
import { InProgress } from "./in-progress.ts";
import type { Lease } from "./lease.ts";

/**
 * While another session holds a snapshot, Postgres keeps the index entries of finished runs, and a claim from the front
 * must step over them all. So in a backlog each claim continues where the last ended. This is how often one starts from
 * the front again, to find the runs that were passed over or committed late.
 */
const RESCAN_MS = 1000;

/** A timer that waits for dispatch is tried again this soon, because the next poll could make it late. */
const TIMER_RETRY_MS = 100;

/** Bounds one statement, however large `concurrency` is. */
const MAX_CLAIM = 200;

export interface SchedulerParts extends ExecutionParts {
  lease: Lease;
  leaseMs: number;
  sources: readonly Source[];
}

/** Claimed runs that wait for a slot. */
interface Ready {
  execution: Execution;
  /** Stops renewing their claim. */
  release(): void;
  since: number;
  bytes: number;
}

export class Scheduler {
  /** Called when a claim has returned and when a call has ended. */
  onChange = (): void => {};

  readonly subscription: KeyedSubscription;
  readonly #handler: AnyHandler;
  readonly #parts: SchedulerParts;
  readonly #rules: ClaimRules;
  readonly #executions = new InProgress<{ runs: readonly ClaimedRun[]; ended: Promise<void> }>();
  readonly #ready: Ready[] = [];
  readonly #ahead = new ClaimAhead();
  #readyBytes = 0;
  #busySlots = 0;
  #mayHaveWork = false;
  #claiming: Promise<void> | undefined;
  #position = FRONT_OF_QUEUE;
  /** Whether the last claim left due runs behind. */
  #isBacklog = false;
  #rescanAt = 0;
  #lastTenant = "";
  #readyTimer: NodeJS.Timeout | undefined;
  #alarm: { at: number; timer: NodeJS.Timeout } | undefined;

  constructor(handler: AnyHandler, parts: SchedulerParts) {
    this.#handler = handler;
    this.#parts = parts;
    this.subscription = withKey(handler.subscription);
    this.#rules = {
      subscription: this.subscription,
      maxAttempts: handler.retry.attempts,
      leaseMs: parts.leaseMs,
      rateLimit: handler.rateLimit,
      batchBytes: handler.batch && MAX_BATCH_BYTES,
      hasTenants: (handler.source ? [handler.source] : parts.sources).some(({ options }) => options.tenants),
      commitsElsewhere: commitsElsewhere(handler),
    };
  }

  /** Whether the last claim left no run that could start, and nothing has woken the scheduler since. */
  get isCaughtUp(): boolean {
    return !this.#mayHaveWork && !this.#claiming;
  }

  get isRunning(): boolean {
    return this.#executions.size > 0;
  }

  get runs(): ClaimedRun[] {
    return this.#executions.items.flatMap((execution) => execution.runs);
  }

  wake(): void {
    this.#mayHaveWork = true;
    this.#fillSlots();
  }

  /** Wakes the scheduler after a delay. If it is called several times, only the earliest time is kept. */
  wakeIn(ms: number): void {
    const at = performance.now() + ms;
    if (this.#alarm && this.#alarm.at <= at) return;
    clearTimeout(this.#alarm?.timer);
    const ring = () => {
      this.#alarm = undefined;
      this.wake();
    };
    this.#alarm = { at, timer: setTimeout(ring, Math.min(ms, 2 ** 31 - 1)).unref() };
  }

  /** Call it once `stopping` is aborted. Resolves when the runs under way have ended. */
  async stop(): Promise<void> {
    clearTimeout(this.#alarm?.timer);
    await this.#claiming;
    this.#fillSlots();
    await Promise.all(this.#executions.items.map((execution) => execution.ended));
  }

  get #mayStart(): boolean {
    return !this.#parts.stopping.aborted && this.#parts.databases.isReady(this.#handler.name);
  }

  /** A rate limit counts a call at its claim, and a batch already shares one. */
  get #aheadCount(): number {
    const { batch, rateLimit, concurrency } = this.#handler;
    const mayClaimAhead = this.#isBacklog && !batch && !rateLimit && this.#readyBytes < MAX_AHEAD_BYTES;
    return mayClaimAhead ? Math.min(this.#ahead.count(concurrency), MAX_CLAIM) : 0;
  }

  get #freeSlots(): number {
    return this.#handler.concurrency - this.#busySlots - this.#ready.length;
  }

  #fillSlots(): void {
    const first = this.#ready[0];
    if (first && (!this.#mayStart || performance.now() - first.since > MAX_AHEAD_MS)) this.#handBackReady();
    while (this.#ready.length > 0 && this.#busySlots < this.#handler.concurrency)
      this.#start(this.#ready.shift() as Ready);
    if (this.#ready.length > 0 && !this.#readyTimer) {
      this.#readyTimer = setTimeout(() => {
        this.#readyTimer = undefined;
        this.#fillSlots();
      }, MAX_AHEAD_MS / 5);
    }
    if (this.#claiming || !this.#mayHaveWork || !this.#mayStart) return;
    if (this.#freeSlots + this.#aheadCount / 2 > 0) this.#startClaim();
  }

  #handBackReady(): void {
    const { sql, stopped: signal, onError } = this.#parts;
    const ready = this.#ready.splice(0);
    const claims = ready.flatMap(({ execution }) => execution.runs.map((run) => ({ ...run, isInDoubt: false })));
    this.#readyBytes = 0;
    this.#ahead.forget();
    const end = () => {
      for (const { release } of ready) release();
      forget();
      this.#position = FRONT_OF_QUEUE;
      this.wake();
      this.onChange();
    };
    const ended = retryUntilSuccess({ signal, onError }, () => handBackRuns(sql, claims))
      .catch(onError)
      .then(end);
    const forget = this.#executions.add({ runs: [], ended });
  }

  #startClaim(): void {
    const { stopping: signal, onError } = this.#parts;
    // After this turn of the event loop, so that the slots that it frees share one claim.
    this.#claiming = setImmediate()
      .then(() => retryUntilSuccess({ signal, onError }, () => this.#claimAndStart()))
      .catch(onError)
      .then(() => {
        this.#claiming = undefined;
        this.#fillSlots();
        this.onChange();
      });
  }

  async #claimAndStart(): Promise<void> {
    const { name: handler, source, batch } = this.#handler;
    if (performance.now() > this.#rescanAt) this.#position = FRONT_OF_QUEUE;
    const from = this.#position;
    this.#mayHaveWork = false;
    const { runs, skipped, next, retryInMs, lastTenant, unreadable } = await this.#claim(from);
    if (unreadable) this.#parts.onError(unreadable);
    this.#lastTenant = lastTenant ?? this.#lastTenant;
    if (from === FRONT_OF_QUEUE) this.#rescanAt = performance.now() + RESCAN_MS;
    this.#position = next ?? FRONT_OF_QUEUE;
    this.#isBacklog = next !== undefined;
    // Only a claim from the front can show that nothing is left.
    if (next || from !== FRONT_OF_QUEUE) this.#mayHaveWork = true;
    if (retryInMs !== undefined) this.wakeIn(retryInMs);

    if (!batch) for (const run of runs) this.#hold([run]);
    else if (runs.length > 0) this.#hold(runs);
    for (const { runId, eventId, state } of skipped) {
      this.#parts.report([{ source: source?.name, handler, runId, eventId, outcome: state }]);
    }
    if (
      this.subscription.timer &&
      !next &&
      (await findHandlersWithWork(this.#parts.sql, [this.subscription])).length > 0
    ) {
      this.wakeIn(TIMER_RETRY_MS);
    }
  }

  async #claim(after: QueuePosition): Promise<Claimed> {
    const { batch } = this.#handler;
    const { sql, keyring } = this.#parts;
    const claim = (limit: number, aheadBytes?: number) =>
      claimRuns(sql, keyring, this.#rules, { limit, after, lastTenant: this.#lastTenant, aheadBytes });
    if (batch) {
      const waitMs = await findBatchWaitMs(sql, this.subscription, batch, after);
      return waitMs === 0 ? claim(batch.maxSize) : { runs: [], skipped: [], next: undefined, retryInMs: waitMs };
    }
    const ahead = this.#aheadCount;
    const startedAt = performance.now();
    const limit = Math.min(Math.max(this.#freeSlots + ahead, 1), MAX_CLAIM);
    const claimed = await claim(limit, ahead > 0 ? MAX_AHEAD_BYTES : undefined);
    this.#ahead.observeClaim(performance.now() - startedAt);
    return claimed;
  }

  #hold(runs: ClaimedRun[]): void {
    const execution = new Execution(this.#handler, runs, this.#parts);
    const release = this.#parts.lease.hold((runs[0] as ClaimedRun).token, execution);
    const bytes = runs.reduce((sum, { event }) => sum + event.body.length, 0);
    this.#readyBytes += bytes;
    this.#ready.push({ execution, release, bytes, since: performance.now() });
  }

  #start({ execution, release, bytes }: Ready): void {
    this.#readyBytes -= bytes;
    const startedAt = performance.now();
    this.#busySlots++;
    const freeSlot = () => {
      this.#ahead.observeRun(performance.now() - startedAt);
      this.#busySlots--;
      this.#fillSlots();
    };
    const end = () => {
      release();
      forget();
      // A newer state of the entity may have been waiting for its turn.
      if (this.subscription.entityKind !== null) this.wake();
      this.onChange();
    };
    const ended = execution.run(freeSlot).catch(this.#parts.onError).then(end);
    const forget = this.#executions.add({ runs: execution.runs, ended });
  }
}
