// A ledger is a piece of text that many processes can read. One process at a time holds it and may write it. Alerts
// keep their ledger in Postgres or in Redis, and both implement this interface.
import type { Redis } from "ioredis";

export interface LedgerClaim {
  name: string;
  holder: string;
  /** How long the caller holds the ledger from now. 0 gives it up. */
  leaseMs: number;
  /** Whether to take the ledger if nobody holds it. Otherwise the caller only renews a hold that is its own. */
  takeOver: boolean;
  /** Only for a renewal. It is stored if the caller still holds the ledger. */
  state?: string;
}

export interface LedgerView {
  isHolder: boolean;
  /** Null if nothing has been stored. */
  state: string | null;
}

/** Throws while its server cannot be used. */
export type Ledger = (claim: LedgerClaim) => Promise<LedgerView>;

/** The state outlives any outage that it could be about, and then leaves nothing behind. */
const KEEP_STATE_SECONDS = 7 * 86_400;

const CLAIM = `
local holderKey, stateKey = KEYS[1], KEYS[2]
local holder, leaseMs, takeOver, state = ARGV[1], ARGV[2], ARGV[3] == "true", ARGV[4]
local current = redis.call("GET", holderKey)
local isHolder = current == holder or (takeOver and not current)
if isHolder then
  if leaseMs == "0" then redis.call("DEL", holderKey) else redis.call("SET", holderKey, holder, "PX", leaseMs) end
  if state ~= "" then redis.call("SET", stateKey, state, "EX", ${KEEP_STATE_SECONDS}) end
end
return { isHolder and 1 or 0, redis.call("GET", stateKey) }`;

/** On a cluster, BullMQ's `prefix` has a hash tag, which keeps both keys on the node that we are connected to. */
export async function claimLedger(redis: Redis, prefix: string, claim: LedgerClaim): Promise<LedgerView> {
  const { name, holder, leaseMs, takeOver, state = "" } = claim;
  const keys = ["holder", "state"].map((part) => `${prefix}:hookwell-alerts:${name}:${part}`);
  const reply = await redis.eval(CLAIM, keys.length, ...keys, holder, leaseMs, String(takeOver), state);
  const [isHolder, stored] = reply as [number, string | null];
  return { isHolder: isHolder === 1, state: stored || null };
}
