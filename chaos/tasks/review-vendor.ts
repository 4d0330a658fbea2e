// The sender for the `onStuck` handler. Its events carry the present time, so timers come due while faults are injected.
// Some events arrive late, and so lengthen, end or split a stay that Hookwell already knows.
import { groupBy } from "@hookwell/core";
import { signDelivery } from "@hookwell/local";
import { toden } from "@hookwell/providers";
import type { Cluster } from "../cluster.ts";
import { Random } from "../random.ts";
import { SECRET, STUCK, type Trouble } from "../settings.ts";
import { type Channel, RetryingSender } from "../side-sender.ts";
import { type Review, type StayCounts, verifyStays } from "./verify-stays.ts";

const reviews = toden("reviews", { secrets: SECRET });

const STATUSES = [...STUCK.statuses, "in_review", "approved", "declined"];
const TROUBLES: Trouble[] = ["none", "none", "slow-after-write", "fails-at-first"];
const HOUR_MS = 3_600_000;

export class ReviewVendor extends RetryingSender {
  protected readonly events = "events of reviews";
  readonly #sent: Review[] = [];

  protected open(seed: number, { deliver }: Channel) {
    const random = new Random(seed, "reviews");
    return async (number: number) => {
      if (number % 2 === 1) return;
      // An entity gets about four events in six seconds, so some stays last `afterMs` and others do not.
      const id = Math.floor(number / 8) + random.below(8);
      // With a clock that is ahead, a stay begins when its event arrives.
      const changedAt = Date.now() + (id % 8 === 0 ? HOUR_MS : 0);
      const [key, entity, status] = [`evt_${number}`, `ver_${id}`, random.pick(STATUSES)];
      const review: Review = { key, entity, status, changedAt, sentAt: Infinity, acknowledgedAt: Infinity };
      this.#sent.push(review);
      const trouble = random.pick(TROUBLES);
      const payload = { verificationId: entity, status, changedAt: new Date(changedAt).toISOString(), trouble };
      const sign = () => {
        review.sentAt = Math.min(review.sentAt, Date.now());
        return signDelivery(reviews, { id: key, type: "verification.status_updated", payload });
      };
      await deliver(key, sign, random.chance(0.3) ? random.below(2 * STUCK.afterMs) : 0);
      review.acknowledgedAt = Date.now();
    };
  }

  async verify({ database, restores }: Cluster): Promise<StayCounts> {
    for (const { backedUpAt, resentAt } of restores) {
      // Hookwell did not know these events between the restore and their second delivery.
      const forgotten = this.#sent.filter(({ acknowledgedAt: at }) => at >= backedUpAt && at < resentAt);
      for (const review of forgotten) review.acknowledgedAt = resentAt;
    }
    const rows = await database.sql`select key, mail from effects where handler = 'remind'`;
    const reminders = rows.map(({ key, mail }) => ({ key, at: JSON.parse(mail).at }));
    return verifyStays([...groupBy(this.#sent, (review) => review.entity).values()], reminders, this.report);
  }
}
