import { MIB } from "@hookwell/core";
import {
  countDuplicates,
  type Database,
  type Duplicate,
  type NewDelivery,
  sqlState,
  storeDeliveries,
} from "@hookwell/db";
import type { Queues } from "@hookwell/queue";
import { type Log, sharedCalls, warnSparingly } from "@hookwell/service";
import { LARGE_BODY_BYTES } from "./read-body.ts";

/** Vendors wait 3 to 5 seconds. A 503 before that tells them to retry. */
export const COMMIT_DEADLINE_MS = 4000;

const MAX_COMMIT_BYTES = 4 * MIB;

/** Every event weighs at least this, which holds a commit to about 1,000 rows. */
const ROW_BYTES = 4096;

/** Jobs and counts on their way after their replies. Past this they are dropped, and the sweep finds the events. */
const MAX_FOLLOW_UPS = 2000;

/** For each event its new id, or null for a duplicate. Undefined where the commit failed. */
export type Stored = (string | null)[] | undefined;

interface Waiting {
  delivery: NewDelivery;
  deadline: number;
}

export const bodyBytes = ({ events }: Pick<NewDelivery, "events">) =>
  events.reduce((sum, event) => sum + event.body.length, 0);

/** Whether the server objected to a row, as against being away, full or read-only. */
const blamesRow = (error: unknown) => /^(?!08|25|28|3D|40|53|57|58)/.test(sqlState(error) ?? "08");

export interface Commits {
  commit(delivery: NewDelivery): Promise<Stored>;
  /** Resolves when the jobs and counts of past commits are out. */
  followedUp(): Promise<unknown>;
}

export function createCommits(sql: Database, queues: Queues, log: Log, onEnqueueFailure: () => void): Commits {
  const warnStore = warnSparingly(log, "deliveries could not be stored, and get 503");
  const warnEnqueue = warnSparingly(log, "events could not be enqueued; the workers' sweep will find them");
  const followUps = new Set<Promise<unknown>>();

  function followUp(work: () => Promise<unknown>, onError: (error: unknown) => void): void {
    if (followUps.size >= MAX_FOLLOW_UPS) {
      onError(new RangeError("Too many follow-ups are in flight."));
      return;
    }
    const done: Promise<unknown> = work()
      .catch(onError)
      .finally(() => followUps.delete(done));
    followUps.add(done);
  }

  const countCopies = sharedCalls({ maxWeight: 1000, weigh: (copies: Duplicate[]) => copies.length }, async (lists) => {
    await countDuplicates(sql, lists.flat());
    return [];
  });

  function afterReplies(deliveries: NewDelivery[], stored: Stored[]): void {
    const fresh = new Map<string, string[]>();
    const copies: Duplicate[] = [];
    for (const [index, { source, events }] of deliveries.entries()) {
      for (const [position, { key, digest }] of events.entries()) {
        const id = stored[index]?.[position];
        if (id === null) copies.push({ source, key, digest });
        else if (id) (fresh.get(source) ?? fresh.set(source, []).get(source))?.push(id);
      }
    }
    for (const [source, eventIds] of fresh) {
      log.info({ source, eventIds }, "stored");
      followUp(
        () => queues.addEvents(source, eventIds),
        (error) => {
          onEnqueueFailure();
          warnEnqueue(error);
        },
      );
    }
    if (copies.length > 0) followUp(() => countCopies(copies), warnStore);
  }

  async function store(deliveries: NewDelivery[]): Promise<Stored[]> {
    try {
      return await storeDeliveries(sql, deliveries);
    } catch (error) {
      if (deliveries.length === 1 || !blamesRow(error)) {
        warnStore(error);
        return deliveries.map(() => undefined);
      }
      // Halving finds the bad row, so that it does not fail its neighbours.
      const half = Math.ceil(deliveries.length / 2);
      return [...(await store(deliveries.slice(0, half))), ...(await store(deliveries.slice(half)))];
    }
  }

  const weigh = ({ delivery }: Waiting) => Math.max(bodyBytes(delivery), delivery.events.length * ROW_BYTES);
  const lane = () =>
    sharedCalls({ maxWeight: MAX_COMMIT_BYTES, weigh }, async (batch): Promise<Stored[]> => {
      // Deadlines come in order of arrival, and those that have passed have had their 503.
      const now = performance.now();
      const late = batch.filter((waiting) => waiting.deadline <= now).length;
      const deliveries = batch.slice(late).map((waiting) => waiting.delivery);
      const stored = deliveries.length > 0 ? await store(deliveries) : [];
      setImmediate(afterReplies, deliveries, stored);
      return [...Array(late), ...stored];
    });
  const [small, large] = [lane(), lane()];

  return {
    commit(delivery) {
      const waiting = { delivery, deadline: performance.now() + COMMIT_DEADLINE_MS };
      return (bodyBytes(delivery) > LARGE_BODY_BYTES ? large : small)(waiting);
    },
    followedUp: () => new Promise(setImmediate).then(() => Promise.all(followUps)),
  };
}
