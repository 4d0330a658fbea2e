// Runs one of a handler's two lanes. A job, the poll, a timer or a finished run may wake the lane. It then claims runs
// for the slots that its scheduler offers, or a few more, and continues until Postgres has none left. An unnecessary
// wake-up costs one query, and the poll makes up for a missing one, so the queue never has to match what is in Postgres.
import { setImmediate } from "node:timers/promises";
import type { AnyHandler, KeyedSubscription } from "@hookwell/core";
import { type ClaimedRun, findLanesWithWork, handBackRuns, MAX_AHEAD_MS } from "@hookwell/db";
import { retryUntilSuccess } from "@hookwell/service";
import { Execution, type ExecutionParts } from "../run/execute-runs.ts";
import type { Interruption, RunReport } from "../run/outcomes.ts";
import { Alarm } from "./alarm.ts";
import { ClaimAhead, MAX_AHEAD_BYTES } from "./claim-ahead.ts";
import { InProgress } from "./in-progress.ts";
import { type ClaimParts, LaneClaims } from "./lane-claims.ts";
import type { Lease } from "./lease.ts";

/** A timer that waits for dispatch is tried again this soon, because the next poll could make it late. */
const TIMER_RETRY_MS = 100;

/** Bounds one statement, however large `concurrency` is. */
const MAX_CLAIM = 200;

export interface LaneParts extends ExecutionParts, ClaimParts {
  lease: Lease;
  /** A drain starts a run only if it has time for it. */
  hasTimeFor?(handler: AnyHandler): boolean;
}

/** What a lane needs from the scheduler that shares the handler's slots. */
export interface LaneHost {
  /** How many more slots the lane may take now. */
  freeSlots(): number;
  /** How many calls of the rate limit's window it must leave. */
  spareCalls(): number;
  mayClaim(): boolean;
  mayClaimAhead(): boolean;
  /** Offers the free slots to both lanes. */
  fillSlots(): void;
  onClaim?(): void;
  onStart?(): void;
  /** A claim has returned, or a call has freed its slot. */
  onWork?(): void;
  /** Runs of an `onLatest` or `onStuck` handler have ended, so other runs of their entities may start. */
  onEntitiesFree(): void;
  /** A claim is over, or an outcome is stored. */
  onChange(): void;
}

/** Claimed runs that wait for a slot. */
interface Ready {
  execution: Execution;
  /** Stops renewing their claim. */
  release(): void;
  since: number;
  bytes: number;
}

export class Lane {
  readonly subscription: KeyedSubscription;
  readonly background: boolean;
  readonly #handler: AnyHandler;
  readonly #parts: LaneParts;
  readonly #host: LaneHost;
  readonly #claims: LaneClaims;
  readonly #executions = new InProgress<{ runs: readonly ClaimedRun[]; ended: Promise<void>; execution?: Execution }>();
  readonly #ready: Ready[] = [];
  readonly #ahead = new ClaimAhead();
  readonly #wakeAlarm = new Alarm(() => this.wake());
  readonly #readyAlarm = new Alarm(() => this.#host.fillSlots());
  #readyBytes = 0;
  #busySlots = 0;
  /** Kept for the runs of the claim in flight, so that the other lane cannot take them meanwhile. */
  #reservedSlots = 0;
  #mayHaveWork = false;
  #isRateLimited = false;
  #waitingSince = 0;
  #resumesAt = 0;
  #claiming: Promise<void> | undefined;

  constructor(handler: AnyHandler, background: boolean, parts: LaneParts, host: LaneHost) {
    const report = (reports: RunReport[]) => {
      parts.report(reports);
      for (const { retryInMs } of reports) if (retryInMs !== undefined) this.#wakeAlarm.setIn(retryInMs);
    };
    this.#handler = handler;
    this.#parts = { ...parts, report };
    this.#host = host;
    this.#claims = new LaneClaims(handler, background, parts);
    this.subscription = this.#claims.lane.subscription;
    this.background = background;
  }

  /** Whether the last claim left no run that could start, and nothing has woken the lane since. */
  get isCaughtUp(): boolean {
    return !this.#mayHaveWork && !this.#claiming;
  }

  get wantsSlots(): boolean {
    return !this.isCaughtUp || this.#ready.length > 0;
  }

  /** Whether it waits for a slot, or for the rate limit's next window. */
  get isWaiting(): boolean {
    return this.wantsSlots || this.#isRateLimited;
  }

  get takenSlots(): number {
    return this.#busySlots + this.#reservedSlots;
  }

  /** How long it has waited with no call in progress. */
  get starvedMs(): number | undefined {
    return this.#busySlots === 0 && this.isWaiting ? performance.now() - this.#waitingSince : undefined;
  }

  get isRunning(): boolean {
    return this.#executions.size > 0;
  }

  /** Whether it is claiming or running, or will go on by itself before that time, as when the rate limit allows. */
  isActiveBefore(time: number): boolean {
    if (this.#claiming || this.isRunning || this.#ready.length > 0) return true;
    return this.#mayStart && (this.#mayHaveWork || (this.#resumesAt > 0 && this.#resumesAt < time));
  }

  get runs(): ClaimedRun[] {
    return this.#executions.items.flatMap((execution) => execution.runs);
  }

  interrupt(why: Interruption): void {
    for (const { execution } of this.#executions.items) execution?.interrupt(why);
  }

  wake(): void {
    if (this.starvedMs === undefined) this.#waitingSince = performance.now();
    this.#mayHaveWork = true;
    this.#host.fillSlots();
  }

  /** Starts the runs that are ready, and claims more, as far as the host allows. */
  fillSlots(): void {
    if (this.#ready.length > 0) this.#startReady(this.#host.freeSlots());
    if (this.#claiming || !this.#mayHaveWork || !this.#mayStart) return;
    if (this.#host.freeSlots() - this.#ready.length + this.#aheadCount / 2 > 0 && this.#host.mayClaim())
      this.#startClaim();
  }

  /** Call it once `stopping` is aborted. Resolves when the runs under way have ended. */
  async stop(): Promise<void> {
    await this.#claiming;
    this.fillSlots();
    await Promise.all(this.#executions.items.map((execution) => execution.ended));
    this.#wakeAlarm.clear();
    this.#readyAlarm.clear();
  }

  get #mayStart(): boolean {
    const { stopping, databases, hasTimeFor } = this.#parts;
    return !stopping.aborted && databases.isReady(this.#handler.name) && (hasTimeFor?.(this.#handler) ?? true);
  }

  /** A rate limit counts a call at its claim, so that call must start at once. A batch already shares one claim. */
  get #aheadCount(): number {
    const { batch, rateLimit, concurrency } = this.#handler;
    const isUseful = this.#claims.isBacklog && !batch && !rateLimit && this.#readyBytes < MAX_AHEAD_BYTES;
    return isUseful && this.#host.mayClaimAhead() ? Math.min(this.#ahead.count(concurrency), MAX_CLAIM) : 0;
  }

  #startReady(slots: number): void {
    const first = this.#ready[0];
    if (first && (!this.#mayStart || performance.now() - first.since > MAX_AHEAD_MS)) this.#handBackReady();
    for (let left = slots; left > 0 && this.#ready.length > 0; left--) this.#start(this.#ready.shift() as Ready);
    if (this.#ready.length > 0) this.#readyAlarm.setIn(MAX_AHEAD_MS / 5);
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
      this.#claims.rewind();
      this.wake();
      this.#afterRuns();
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
        this.#host.fillSlots();
        this.#host.onChange();
      });
  }

  async #claimAndStart(): Promise<void> {
    const { name: handler, source, batch } = this.#handler;
    const ahead = this.#aheadCount;
    const slots = this.#host.freeSlots() - this.#ready.length;
    const limit = Math.min(slots + ahead, batch ? 1 : MAX_CLAIM);
    // The other lane may have taken the slots since this claim was planned.
    this.#mayHaveWork = limit <= 0;
    if (limit <= 0) return;
    const request = { limit, aheadBytes: ahead > 0 ? MAX_AHEAD_BYTES : null, spareCalls: this.#host.spareCalls() };
    this.#reservedSlots = Math.min(Math.max(slots, 0), limit);
    this.#host.onClaim?.();
    const startedAt = performance.now();
    const claimed = await this.#claims.claim(request).catch((error) => {
      // A lane whose claims keep failing must not hold the other one up.
      this.#reservedSlots = 0;
      this.#waitingSince = performance.now();
      this.#host.fillSlots();
      throw error;
    });
    const { runs, skipped, next, retryInMs, unreadable, mayHaveMore, isRateLimited = false } = claimed;
    this.#ahead.observeClaim(performance.now() - startedAt);
    this.#host.onWork?.();
    if (unreadable) this.#parts.onError(unreadable);
    this.#mayHaveWork ||= mayHaveMore;
    this.#isRateLimited = isRateLimited;
    if (!isRateLimited) this.#waitingSince = performance.now();
    if (retryInMs !== undefined) this.#wakeAlarm.setIn(retryInMs);
    this.#resumesAt = retryInMs === undefined ? 0 : performance.now() + retryInMs;

    if (!batch) for (const run of runs) this.#hold([run]);
    else if (runs.length > 0) this.#hold(runs);
    const reserved = this.#reservedSlots;
    this.#reservedSlots = 0;
    this.#startReady(reserved);
    for (const { runId, eventId, state } of skipped) {
      this.#parts.report([{ source: source?.name, handler, runId, eventId, outcome: state }]);
    }
    if (this.subscription.timer && !next && (await findLanesWithWork(this.#parts.sql, [this])).length > 0) {
      this.#wakeAlarm.setIn(TIMER_RETRY_MS);
    }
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
    this.#host.onStart?.();
    const freeSlot = () => {
      const now = performance.now();
      this.#ahead.observeRun(now - startedAt);
      this.#waitingSince = now;
      this.#busySlots--;
      this.#host.onWork?.();
      this.#host.fillSlots();
    };
    const end = () => {
      release();
      forget();
      this.#afterRuns();
    };
    const ended = execution.run(freeSlot).catch(this.#parts.onError).then(end);
    const forget = this.#executions.add({ runs: execution.runs, ended, execution });
  }

  #afterRuns(): void {
    // A newer state of the entity may have been waiting for its turn.
    if (this.subscription.entityKind !== null) {
      this.wake();
      this.#host.onEntitiesFree();
    }
    this.#host.onChange();
  }
}
