// The events that the vendor sends, and their expected results. This shares no code with Hookwell's own rules.
import type { Random } from "./random.ts";
import type { BatchTrouble, Trouble } from "./settings.ts";

export interface Update {
  entity: string;
  status: string;
  /** Microseconds since the epoch. */
  at: number;
}

export interface VendorEvent {
  key: string;
  type: string;
  body: Buffer;
  trouble: Trouble;
  batchTrouble: BatchTrouble;
  update?: Update;
}

export interface Winner extends Update {
  key: string;
  conflict: boolean;
}

const START_MS = Date.UTC(2025, 0, 1);
const STATUSES = ["pending", "in_review", "approved", "declined"];

/** There are few, so that ties are common. Some differ by less than the millisecond that a Date can represent. */
const MOMENTS_US = [0, 100, 900, 1000, 60_000_000, 60_000_001, 3_600_000_000];

/** The same instant in one of three zones, so that comparing the text gives the wrong order. */
function spell(at: number, random: Random): string {
  const [hours, zone] = random.pick<[number, string]>([
    [0, "Z"],
    [2, "+02:00"],
    [-5, "-05:00"],
  ]);
  const clock = new Date(Math.floor(at / 1000) + hours * 3_600_000).toISOString().slice(0, 19);
  return `${clock}.${String(at % 1_000_000).padStart(6, "0")}${zone}`;
}

function chooseTrouble(random: Random): Trouble {
  const roll = random.below(100);
  if (roll < 3) return "slow-before-write";
  if (roll < 8) return "slow-after-write";
  if (roll < 11) return "fails-at-first";
  return roll < 12 ? "fails-for-good" : "none";
}

/** Rare, because a batch holds hundreds of runs. */
function chooseBatchTrouble(number: number, random: Random): BatchTrouble {
  // They are more common at the start, so that a short run meets them too.
  const roll = random.below(number < 3000 ? 200 : 2000);
  return (["slow-after-write", "fails-at-first", "fails-for-good"] as const)[roll] ?? "none";
}

/** A fifth are status updates, a tenth are completed verifications, half are uploads, and the rest have no handler. */
export function makeEvent(number: number, random: Random): VendorEvent {
  // The prefix keeps the order of keys, which breaks ties, apart from the order of sending.
  const key = `evt_${random.below(36 ** 3).toString(36)}_${number}`;
  const troubles = { trouble: chooseTrouble(random), batchTrouble: chooseBatchTrouble(number, random) };
  const common = { reference: key, ...troubles, note: "Zoë \u2028 ✓ ".repeat(random.below(20)) };
  const encode = (payload: object) => Buffer.from(JSON.stringify(payload, null, random.below(3)));
  const roll = random.below(10);
  if (roll >= 2) {
    const type = roll === 2 ? "verification.completed" : roll < 8 ? "document.uploaded" : "account.viewed";
    return { key, type, ...troubles, body: encode({ id: key, event: type, data: {}, ...common }) };
  }
  // Each entity is used only briefly, so that every fault hits the final events of some entities.
  const entity = `ver_${Math.floor(number / 30) + random.below(4)}`;
  const update = { entity, status: random.pick(STATUSES), at: START_MS * 1000 + random.pick(MOMENTS_US) };
  const body = encode({
    verificationId: entity,
    status: update.status,
    changedAt: spell(update.at, random),
    ...common,
  });
  return { key, type: "verification.status_updated", ...troubles, update, body };
}

/** Each `onEvery` handler of the config, and whether an event must have an effect through it. */
export const EVERY_HANDLERS: Record<string, (event: VendorEvent) => boolean> = {
  every: (event) => event.type === "verification.completed" && event.trouble !== "fails-for-good",
  "own-client": (event) => event.type !== "account.viewed" && event.batchTrouble !== "fails-for-good",
  "every-batch": (event) => event.type !== "account.viewed" && event.batchTrouble !== "fails-for-good",
};

export const LATEST_HANDLERS = ["latest", "latest-batch"];

/** Whether `left` loses to `right`: the newer wins, and then the greater key. */
export function isOlder(left: { at: number; key: string }, right: { at: number; key: string }): boolean {
  return left.at === right.at ? left.key < right.key : left.at < right.at;
}

export function findWinners(events: Iterable<VendorEvent>): Map<string, Winner> {
  const histories = new Map<string, (Update & { key: string })[]>();
  for (const { key, update } of events) {
    if (update) histories.set(update.entity, [...(histories.get(update.entity) ?? []), { ...update, key }]);
  }
  return new Map(
    [...histories].map(([entity, history]) => {
      const winner = history.reduce((best, next) => (isOlder(best, next) ? next : best));
      const conflict = history.some(({ at, status }) => at === winner.at && status !== winner.status);
      return [entity, { ...winner, conflict }];
    }),
  );
}
