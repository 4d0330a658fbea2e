// Shares one handler's slots and rate limit between its two lanes. Live runs go first. Background runs get what the live
// lane does not want, less a reserve, so that a live run can start at once even if the background runs are slow.
//
// The risk is that a permanent live backlog starves the background. So once that lane has waited for a while with no call
// in progress, it is owed a turn: the live lane leaves it the next free slot, and one call of the rate limit.
import type { AnyHandler } from "@hookwell/core";
import type { ClaimedRun } from "@hookwell/db";
import { Alarm } from "./alarm.ts";
import { BackgroundPace, type LiveTraffic } from "./background-pace.ts";
import { Lane, type LaneParts } from "./lane.ts";
import type { LaneChecks } from "./lane-checks.ts";

const TURN_MS = 1000;

/** Under a low rate limit, turns are rarer, so that they take no more than this share of the calls. */
const TURN_SHARE = 0.1;

/** The share of a rate limit's window that background runs leave for live ones. */
const LIVE_SHARE = 0.2;

/** What the schedulers of one worker have in common. */
interface Shared {
  checks: LaneChecks;
  traffic: LiveTraffic;
}

export class Scheduler {
  /** Called when a claim or a check has returned and when a call has ended. */
  onChange = (): void => {};

  readonly #concurrency: number;
  readonly #turnMs: number;
  readonly #checks: LaneChecks;
  readonly #live: Lane;
  readonly #background: Lane;
  readonly #pace: BackgroundPace;
  readonly #alarm = new Alarm(() => this.#fillSlots());
  /** The check for background runs that follows a wake-up. */
  #check: Promise<void> | undefined;

  constructor(handler: AnyHandler, parts: LaneParts, { checks, traffic }: Shared) {
    const { concurrency, rateLimit } = handler;
    const { max = 1, perMs = 0 } = rateLimit ?? {};
    const liveCalls = Math.min(Math.ceil(max * LIVE_SHARE), max - 1);
    this.#concurrency = concurrency;
    this.#turnMs = Math.max(TURN_MS, perMs / (max * TURN_SHARE));
    this.#checks = checks;
    this.#pace = new BackgroundPace(traffic);
    const common = { fillSlots: () => this.#fillSlots(), onChange: () => this.onChange() };
    this.#live = new Lane(handler, false, parts, {
      ...common,
      freeSlots: () => this.#liveSlots,
      spareCalls: () => (this.#isTurnOwed ? 1 : 0),
      mayClaim: () => true,
      mayClaimAhead: () => true,
      onStart: () => traffic.observeRun(),
      onEntitiesFree: () => void checks.checkSoon(this.#background),
    });
    this.#background = new Lane(handler, true, parts, {
      ...common,
      freeSlots: () => this.#backgroundSlots,
      spareCalls: () => (this.#isTurnOwed ? 0 : liveCalls),
      mayClaim: () => this.#isPaceOver(),
      mayClaimAhead: () => !traffic.isRecent && !this.#live.wantsSlots,
      onClaim: () => this.#pace.observeClaim(),
      onWork: () => this.#pace.observeWork(),
      onEntitiesFree: () => void checks.checkSoon(this.#live),
    });
  }

  get lanes(): Lane[] {
    return [this.#live, this.#background];
  }

  /** Whether every live run that could start has been claimed. */
  get isCaughtUp(): boolean {
    return this.#live.isCaughtUp;
  }

  /** Whether runs are in progress, or background runs may be about to start. */
  get isBusy(): boolean {
    const background = this.#background;
    return this.#live.isRunning || background.isRunning || background.wantsSlots || this.#check !== undefined;
  }

  get runs(): ClaimedRun[] {
    return this.lanes.flatMap((lane) => lane.runs);
  }

  wake(): void {
    this.#live.wake();
    const check = this.#checks.checkSoon(this.#background);
    if (check === this.#check) return;
    this.#check = check;
    void check.then(() => {
      if (check === this.#check) this.#check = undefined;
      this.onChange();
    });
  }

  /** Call it once `stopping` is aborted. Resolves when the runs under way have ended. */
  async stop(): Promise<void> {
    await Promise.all(this.lanes.map((lane) => lane.stop()));
    this.#alarm.clear();
  }

  get #freeSlots(): number {
    return this.#concurrency - this.#live.takenSlots - this.#background.takenSlots;
  }

  get #isTurnOwed(): boolean {
    return (this.#background.starvedMs ?? 0) >= this.#turnMs;
  }

  /** A turn that waits for the rate limit needs no slot yet. */
  get #isSlotOwed(): boolean {
    return this.#background.wantsSlots && this.#background.takenSlots === 0 && this.#isTurnOwed;
  }

  get #liveSlots(): number {
    return Math.max(this.#freeSlots - (this.#isSlotOwed ? 1 : 0), 0);
  }

  get #backgroundSlots(): number {
    if (this.#isSlotOwed) return Math.min(this.#freeSlots, 1);
    if (this.#live.isWaiting) return 0;
    return Math.max(this.#freeSlots - (this.#concurrency > 1 ? 1 : 0), 0);
  }

  #isPaceOver(): boolean {
    const { waitMs } = this.#pace;
    if (waitMs > 0) this.#alarm.setIn(waitMs);
    return waitMs === 0;
  }

  #fillSlots(): void {
    this.#live.fillSlots();
    this.#background.fillSlots();
    // If the live runs are slow, nothing else may happen when the turn is due.
    const { starvedMs } = this.#background;
    if (starvedMs !== undefined && starvedMs < this.#turnMs) this.#alarm.setIn(this.#turnMs - starvedMs);
  }
}
