// What the vendor sends, and what must come of it. This shares no code with Hookwell's own rules.
import type { Random } from "./random.ts";
import type { Trouble } from "./settings.ts";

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
  update?: Update;
}

export interface Winner extends Update {
  key: string;
  conflict: boolean;
}

const START_MS = Date.UTC(2025, 0, 1);
const STATUSES = ["pending", "in_review", "approved", "declined"];

/** Few, so that ties are common, and some apart by less than a Date can tell. */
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

/** Half are status updates, a tenth are for `onEvery` alone, and the rest have no handler. */
export function makeEvent(number: number, random: Random): VendorEvent {
  // The prefix keeps the order of keys, which breaks ties, apart from the order of sending.
  const key = `evt_${random.below(36 ** 3).toString(36)}_${number}`;
  const trouble = chooseTrouble(random);
  const common = { reference: key, trouble, note: "Zoë \u2028 ✓ ".repeat(random.below(40)) };
  const encode = (payload: object) => Buffer.from(JSON.stringify(payload, null, random.below(3)));
  const roll = random.below(10);
  if (roll >= 5) {
    const type = roll === 5 ? "verification.completed" : "document.uploaded";
    return { key, type, trouble, body: encode({ id: key, event: type, data: {}, ...common }) };
  }
  // Entities come and go, so that each fault is the last thing to happen to some of them.
  const entity = `ver_${Math.floor(number / 12) + random.below(4)}`;
  const update = { entity, status: random.pick(STATUSES), at: START_MS * 1000 + random.pick(MOMENTS_US) };
  const body = encode({
    verificationId: entity,
    status: update.status,
    changedAt: spell(update.at, random),
    ...common,
  });
  return { key, type: "verification.status_updated", trouble, update, body };
}

export const isHandled = (event: VendorEvent) => event.type.startsWith("verification.");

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
