// The shared commit. One commit per delivery would limit throughput to the rate at which Postgres can flush to disk. So
// deliveries that arrive during a commit wait, and are stored together in the next one.
//
// The risk is that deliveries in one commit affect each other. If Postgres rejects a row, the batch is split until that
// row is alone, and large bodies are committed separately. A sender gets a success only after its commit. Jobs are
// added afterwards and may be lost, because the workers also look for events in Postgres.

import { halves, MIB, type Source } from "@hookwell/core";
import {
  type Database,
  type Keyring,
  type NewDelivery,
  sqlState,
  storeDeliveries,
  UnreadableError,
} from "@hookwell/db";
import { batchCalls, type Log, warnSparingly } from "@hookwell/service";
import { LARGE_BODY_BYTES } from "./body-budget.ts";
import type { DuplicateCounts } from "./duplicate-counts.ts";
import { withFormerKeys } from "./former-keys.ts";
import { storeForEachTenant } from "./tenants/shared-keys.ts";
import type { VersionWatch } from "./version-watch.ts";

/** Vendors wait 3 to 5 seconds. A 503 before that tells them to retry. */
export const COMMIT_DEADLINE_MS = 4000;

const MAX_COMMIT_BYTES = 4 * MIB;

/** Every event counts as at least this many bytes, which limits a commit to about 1,000 rows. */
const ROW_BYTES = 4096;

/** The limit on jobs being added after their commits. The sweep makes up for dropped jobs. */
const MAX_FOLLOW_UPS = 2000;

/** For each event, its new id, or null for a duplicate. Undefined if the commit failed. */
export type Stored = (string | null)[] | undefined;

interface Waiting {
  source: Source;
  delivery: NewDelivery;
  deadline: number;
}

export const bodyBytes = ({ events }: Pick<NewDelivery, "events">) =>
  events.reduce((sum, event) => sum + event.body.length, 0);

/** Whether one row caused the error, as opposed to Postgres being unreachable, full or read-only. */
const isRowError = (error: unknown) =>
  error instanceof UnreadableError || /^(?!08|25|28|3D|40|53|57|58)/.test(sqlState(error) ?? "08");

export interface Commits {
  commit(source: Source, delivery: NewDelivery): Promise<Stored>;
  /** Resolves when earlier commits have been logged, and their jobs added. */
  followedUp(): Promise<unknown>;
}

interface CommitParts {
  sql: Database;
  keyring: Keyring;
  log: Log;
  versions: VersionWatch;
  duplicates: DuplicateCounts;
  confirmFormat(): Promise<void>;
  enqueue(source: string, eventIds: string[]): Promise<unknown>;
  onEnqueueFailure(): void;
}

export function createCommits({
  sql,
  keyring,
  log,
  versions,
  duplicates,
  confirmFormat,
  enqueue,
  onEnqueueFailure,
}: CommitParts): Commits {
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

  function afterCommit(offered: Waiting[], stored: Stored[]): void {
    const fresh = new Map<string, string[]>();
    for (const [index, waiting] of offered.entries()) {
      const { source, keyTenant = "", events } = waiting.delivery;
      for (const [position, { key, digest, tenant, apiVersion }] of events.entries()) {
        const id = stored[index]?.[position];
        if (id === null && apiVersion) versions.noteDuplicate(waiting.source, { keyTenant, key, apiVersion });
        if (id === null) duplicates.note({ source, keyTenant, tenant, key, digest });
        else if (id) (fresh.get(source) ?? fresh.set(source, []).get(source))?.push(id);
      }
    }
    for (const [source, eventIds] of fresh) {
      log.info({ source, eventIds }, "stored");
      followUp(
        () => enqueue(source, eventIds),
        (error) => {
          onEnqueueFailure();
          warnEnqueue(error);
        },
      );
    }
  }

  async function store(deliveries: Waiting[]): Promise<Stored[]> {
    try {
      await confirmFormat();
      const offered = await withFormerKeys(sql, keyring, deliveries);
      const stored = await storeForEachTenant(sql, keyring, offered, (some) => storeDeliveries(sql, keyring, some));
      setImmediate(afterCommit, offered, stored);
      return stored;
    } catch (error) {
      if (deliveries.length === 1 || !isRowError(error)) {
        warnStore(error);
        return deliveries.map(() => undefined);
      }
      // Split the batch until the bad row is found, so that the other deliveries are still stored.
      const [first, second] = halves(deliveries);
      return [...(await store(first)), ...(await store(second))];
    }
  }

  const weigh = ({ delivery }: Waiting) => Math.max(bodyBytes(delivery), delivery.events.length * ROW_BYTES);
  const lane = () =>
    batchCalls({ maxWeight: MAX_COMMIT_BYTES, weigh }, async (batch): Promise<Stored[]> => {
      // The batch is in order of arrival, so expired deliveries come first. Their senders have already received 503.
      const now = performance.now();
      const late = batch.filter((waiting) => waiting.deadline <= now).length;
      return [...Array(late), ...(late < batch.length ? await store(batch.slice(late)) : [])];
    });
  const [small, large] = [lane(), lane()];

  return {
    commit(source, delivery) {
      const waiting = { source, delivery, deadline: performance.now() + COMMIT_DEADLINE_MS };
      return (bodyBytes(delivery) > LARGE_BODY_BYTES ? large : small)(waiting);
    },
    followedUp: () => new Promise(setImmediate).then(() => Promise.all(followUps)),
  };
}
