// Remembers one source's vendor keys. Anyone can send a delivery that names a key, so the cache must hold up against a
// flood of invented names:
//
// - An answer is trusted only once a key in it has verified a delivery, so invented names evict no real key.
// - Requests for names that are not trusted have a budget, so a flood is not passed on to the vendor.
// - Refreshing a trusted answer needs no budget, and the answer stays in use while the vendor is unreachable.
// - Deliveries that need the same request share it, and its result.
import { hash } from "node:crypto";
import { type KeyLookup, SetupError, tryRead, type VendorKey } from "@hookwell/core";
import { clockMs } from "@hookwell/service";
import { LRUCache } from "lru-cache";
import { Allowance } from "../allowance.ts";
import { askVendor, vendorProblem } from "./ask-vendor.ts";

/** After this the vendor is asked again, which is how a withdrawn key stops working. */
const FRESH_MS = 10 * 60_000;
/** How long an answer stays in use while it cannot be refreshed. */
const USABLE_MS = 24 * 3_600_000;
/** The least time between two identical requests. It equals the Retry-After of a 503. */
const REPEAT_MS = 5000;

const BUDGET = { burst: 20, perSecond: 1 };
const MAX_ANSWERS = 1000;

interface Answer {
  keys: VendorKey[];
  atMs: number;
}

interface Attempt {
  answer: Promise<Answer>;
  startedAtMs: number;
}

export interface FoundKeys {
  /** Empty if the vendor has no key of that name. */
  named: VendorKey[];
  /** To be called if one of them verified the delivery. */
  trust(): void;
}

const keysNamed = ({ keys }: Answer, { keyId }: KeyLookup) =>
  keyId === undefined ? keys : keys.filter(({ id }) => id === keyId);

async function fetchAnswer(lookup: KeyLookup): Promise<Answer> {
  const answer = await askVendor(lookup.request);
  const keys = tryRead(() => lookup.read(answer));
  if (keys) return { keys, atMs: clockMs() };
  const hint = lookup.request.body === undefined ? "" : ". Check the source's credentials for that API";
  throw vendorProblem(lookup.request, `got status ${answer.status} and no key${hint}`);
}

export class KeyCache {
  #trusted = new LRUCache<string, Answer>({ max: MAX_ANSWERS });
  #attempts = new LRUCache<string, Attempt>({ max: MAX_ANSWERS });
  #budget = new Allowance(BUDGET);

  /** Rejects if it cannot be known now whether the vendor has the key. */
  async find(lookup: KeyLookup): Promise<FoundKeys> {
    // The cache key covers the whole request, so that an answer for one tenant is never used for another.
    const name = hash("sha256", JSON.stringify(lookup.request));
    const askedAtMs = clockMs();
    const trusted = this.#trusted.get(name);
    const ageMs = trusted ? askedAtMs - trusted.atMs : Number.POSITIVE_INFINITY;
    const known = trusted ? keysNamed(trusted, lookup) : [];
    if (known.length > 0 && ageMs < FRESH_MS) return { named: known, trust() {} };

    let answer: Answer;
    try {
      answer = await this.#attempt(name, lookup, trusted !== undefined);
    } catch (error) {
      if (known.length > 0 && ageMs < USABLE_MS) return { named: known, trust() {} };
      throw error;
    }
    if (trusted) this.#trusted.set(name, answer);
    const named = keysNamed(answer, lookup);
    // A key set that was read before this delivery arrived may have gained the key since.
    if (named.length === 0 && answer.keys.length > 0 && answer.atMs < askedAtMs) {
      throw new SetupError("A delivery names a key that was not in the vendor's key set a moment ago.");
    }
    return { named, trust: () => this.#trust(name, answer) };
  }

  #trust(name: string, answer: Answer): void {
    if (this.#trusted.has(name)) return;
    this.#trusted.set(name, answer);
    // The budget is for requests that lead nowhere, so real keys can be learned at any rate.
    this.#budget.giveBack();
  }

  #attempt(name: string, lookup: KeyLookup, isTrusted: boolean): Promise<Answer> {
    const nowMs = clockMs();
    const recent = this.#attempts.get(name);
    if (recent && nowMs - recent.startedAtMs < REPEAT_MS) return recent.answer;
    if (!isTrusted && !this.#budget.take()) {
      throw new SetupError(
        "Too many deliveries name unknown keys, so the vendor was not asked. Known keys still work.",
      );
    }
    const answer = fetchAnswer(lookup);
    this.#attempts.set(name, { answer, startedAtMs: nowMs });
    return answer;
  }
}
