import type { Destination } from "./destinations/destination.ts";
import type { Outbox } from "./outbox.ts";
import { hasOpenAlert, type Tracking } from "./track.ts";

/** What a ledger holds. Another version of Hookwell may read it during a deploy, so only add to it. */
export interface AlertState {
  tracking: Tracking;
  outboxes: Partial<Record<Destination["name"], Outbox>>;
}

export const emptyState = (): AlertState => ({ tracking: { checkedAtMs: 0, byKey: {} }, outboxes: {} });

export const parseState = (text: string): AlertState => ({ ...emptyState(), ...JSON.parse(text) });

/** Whether a message is still owed: the end of an open alert, or one that a destination has not accepted. */
export const owesMessages = ({ tracking, outboxes }: AlertState) =>
  hasOpenAlert(tracking) || Object.values(outboxes).some(({ waiting }) => waiting.length > 0);
