// Keeps one handler's concurrency slots full. A job, the poll, a timer or a finished run may wake the scheduler. It
// then claims as many runs as it has free slots, and continues until Postgres has none left. An unnecessary wake-up
// costs one query, and the poll makes up for a missing one, so the queue never has to match what is in Postgres.
import { setImmediate } from "node:timers/promises";
import { type Handler, type KeyedSubscription, withKey } from "@hookwell/core";
import {
  type Claimed,
  type ClaimedRun,
  type ClaimRules,
  claimRuns,
  FRONT_OF_QUEUE,
  findBatchWaitMs,
  type QueuePosition,
} from "@hookwell/db";
import { retryUntilSuccess } from "@hookwell/service";
import { Execution, type ExecutionParts, MAX_BATCH_BYTES } from "../run/execute-runs.ts";
import { InProgress } from "./in-progress.ts";
import type { Lease } from "./lease.ts";

/**
 * While another session holds a snapshot, Postgres keeps the index entries of finished runs, and a claim from the front
 * must step over them all. So in a backlog each claim continues where the last ended. This is how often one starts from
 * the front again, to find the runs that were passed over or committed late.
 */
const RESCAN_MS = 1000;

/**
 * A claim costs about as much for one run as for ten. So in a backlog of short runs, a free slot waits up to this long
 * for others to become free, and they share a claim.
 */
const GATHER_MS = 5;

/** Runs that take longer than this end too far apart to share a claim, and waiting would only leave slots empty. */
const SHORT_RUN_MS = 25;

/** Bounds one statement, however large `concurrency` is. */
const MAX_CLAIM = 200;

export interface SchedulerParts extends ExecutionParts {
  lease: Lease;
  leaseMs: number;
}

export class Scheduler {
  /** Called when a claim has returned and when a call has ended. */
  onChange = (): void => {};

  readonly subscription: KeyedSubscription;
  readonly #handler: Handler;
  readonly #parts: SchedulerParts;
  readonly #rules: ClaimRules;
  readonly #executions = new InProgress<{ runs: ClaimedRun[]; ended: Promise<void> }>();
  #mayHaveWork = false;
  #claiming: Promise<void> | undefined;
  #position = FRONT_OF_QUEUE;
  /** Whether the last claim left due runs behind. */
  #isBacklog = false;
  #rescanAt = 0;
  #lastTenant = "";
  #lastRunMs = 0;
  #gathering: NodeJS.Timeout | undefined;
  #alarm: { at: number; timer: NodeJS.Timeout } | undefined;

  constructor(handler: Handler, parts: SchedulerParts) {
    this.#handler = handler;
    this.#parts = parts;
    this.subscription = withKey(handler.subscription);
    this.#rules = {
      subscription: this.subscription,
      maxAttempts: handler.retry.attempts,
      leaseMs: parts.leaseMs,
      rateLimit: handler.rateLimit,
      batchBytes: handler.batch && MAX_BATCH_BYTES,
      hasTenants: handler.source.options.tenants !== undefined,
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
    await Promise.all(this.#executions.items.map((execution) => execution.ended));
  }

  #canClaim(): boolean {
    return this.#mayHaveWork && this.#executions.size < this.#handler.concurrency && !this.#parts.stopping.aborted;
  }

  #fillSlots(): void {
    if (this.#claiming || !this.#canClaim()) return;
    const sharesClaims = this.#isBacklog && !this.#handler.batch && this.#lastRunMs < SHORT_RUN_MS;
    if (sharesClaims && this.#executions.size > 0) {
      this.#gathering ??= setTimeout(() => this.#startClaim(), GATHER_MS);
    } else this.#startClaim();
  }

  #startClaim(): void {
    clearTimeout(this.#gathering);
    this.#gathering = undefined;
    if (!this.#canClaim()) return;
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

    if (!batch) for (const run of runs) this.#start([run]);
    else if (runs.length > 0) this.#start(runs);
    for (const { runId, eventId, state } of skipped) {
      this.#parts.report([{ source: source.name, handler, runId, eventId, outcome: state }]);
    }
  }

  async #claim(from: QueuePosition): Promise<Claimed> {
    const { batch, concurrency } = this.#handler;
    const { sql, keyring } = this.#parts;
    const claim = (limit: number) => claimRuns(sql, keyring, this.#rules, limit, from, this.#lastTenant);
    if (!batch) return claim(Math.min(concurrency - this.#executions.size, MAX_CLAIM));
    const waitMs = await findBatchWaitMs(sql, this.subscription, batch, from);
    if (waitMs === 0) return claim(batch.maxSize);
    return { runs: [], skipped: [], next: undefined, retryInMs: waitMs };
  }

  #start(runs: ClaimedRun[]): void {
    const { lease, onError } = this.#parts;
    const execution = new Execution(this.#handler, runs, this.#parts);
    const release = lease.hold((runs[0] as ClaimedRun).token, execution);
    const startedAt = performance.now();
    const end = () => {
      this.#lastRunMs = performance.now() - startedAt;
      release();
      freeSlot();
      // A newer state of the entity may have been waiting for its turn.
      this.#mayHaveWork ||= this.subscription.entityKind !== null;
      this.#fillSlots();
      this.onChange();
    };
    const freeSlot = this.#executions.add({ runs, ended: execution.run().catch(onError).then(end) });
  }
}
