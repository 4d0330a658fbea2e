import { Agent } from "node:http";
import { type SignedDelivery, type SignOptions, signDelivery } from "@hookwell/local";
import { toden } from "@hookwell/providers";
import { post, type Reply, sleep, within } from "../tests/harness/rig/index.ts";
import type { Member } from "./cluster.ts";
import type { Report } from "./findings.ts";
import { makeEvent, type VendorEvent } from "./model.ts";
import { Random } from "./random.ts";
import { SECRET } from "./settings.ts";

const kyc = toden("kyc", { secrets: SECRET });

/** With this many events unacknowledged, the vendor makes no new ones. */
const MAX_OPEN = 1000;
const SOCKETS = 200;

/** Events leave in bursts. They then share commits, so a small machine can take more of them. */
const BURST_MS = 200;
const FINISH_DEADLINE_MS = 60_000;

const sign = ({ key, type, body }: VendorEvent, overrides: SignOptions = {}) =>
  signDelivery(kyc, { id: key, type, body, ...overrides });

const FORGERIES: ((event: VendorEvent) => SignedDelivery)[] = [
  (event) => sign(event, { secrets: "not-the-secret", id: `forged_${event.key}` }),
  (event) => sign(event, { at: new Date(Date.now() - 3_600_000), id: `replayed_${event.key}` }),
  // Under the true event's id, which it must not take.
  (event) => ({ ...sign(event), body: Buffer.concat([event.body, Buffer.from(" ")]) }),
];

/** Sends as vendors do: out of order, more than once, and again until it gets a 200. A forger sends beside it. */
export class Vendor {
  readonly acknowledged = new Map<string, VendorEvent>();
  /** How often each reply came. */
  readonly replies = new Map<string, number>();
  readonly #accepted = new Set<string>();
  readonly #open = new Set<Promise<unknown>>();
  readonly #agent = new Agent({ keepAlive: true, maxSockets: SOCKETS });
  readonly #ingests: Member[];
  readonly #report: Report;
  #turn = 0;
  #gaveUp = false;

  constructor(ingests: Member[], report: Report) {
    this.#ingests = ingests;
    this.#report = report;
  }

  /** Makes `rate()` events a second until `stop`, and resolves when all have been acknowledged. */
  async send(seed: number, rate: () => number, stop: AbortSignal): Promise<void> {
    const random = new Random(seed, "events");
    let [due, lastAt] = [0, performance.now()];
    for (let made = 0; !stop.aborted; await sleep(BURST_MS)) {
      const now = performance.now();
      due = Math.min(due + ((now - lastAt) / 1000) * rate(), made + MAX_OPEN);
      lastAt = now;
      for (; made < due && this.#open.size < MAX_OPEN; made++) {
        const sending: Promise<unknown> = this.#sendEvent(makeEvent(made, random), random).then(() =>
          this.#open.delete(sending),
        );
        this.#open.add(sending);
      }
    }
    await within(FINISH_DEADLINE_MS, Promise.all(this.#open));
    if (this.#open.size > 0) this.#report("stuck", `${this.#open.size} events were never acknowledged`);
    this.close();
  }

  close(): void {
    this.#gaveUp = true;
    this.#agent.destroy();
  }

  /** Every choice is drawn before the first wait, so that a seed always gives the same events. */
  #sendEvent(event: VendorEvent, random: Random): Promise<unknown> {
    const delayMs = random.chance(0.2) ? random.below(4) * BURST_MS : 0;
    const deliver = (afterMs: number) =>
      afterMs === 0 ? this.#deliver(event) : sleep(afterMs).then(() => this.#deliver(event));
    const first = deliver(delayMs);
    return Promise.all([
      first,
      random.chance(0.06) && deliver(delayMs),
      random.chance(0.06) && deliver(random.below(8) * BURST_MS),
      random.chance(0.02) && first.then(() => this.#deliver(event, `resent_${event.key}`)),
      random.chance(0.02) && this.#forge(event, random.pick(FORGERIES)(event)),
    ]);
  }

  async #deliver(event: VendorEvent, id = event.key): Promise<void> {
    for (let tries = 1; !this.#gaveUp; await sleep(Math.min(250 * tries++, 1000))) {
      const { status, body } = await this.#post(sign(event, { id }), id === event.key);
      if (status === 0 || status === 503) continue;
      if (status !== 200) return this.#report("wrong", `${event.key} is authentic and got ${status}`);
      this.acknowledged.set(event.key, event);
      if (!body.includes("accepted")) return;
      if (this.#accepted.has(event.key)) this.#report("doubled", `${event.key} was accepted as new twice`);
      this.#accepted.add(event.key);
      return;
    }
  }

  async #forge({ key }: VendorEvent, delivery: SignedDelivery): Promise<void> {
    const { status } = await this.#post(delivery);
    if (![0, 401, 503].includes(status)) this.#report("wrong", `a forgery of ${key} got ${status}`);
  }

  /** Chooses the ingests in rotation. Like a load balancer, it skips one that is down or does not answer. */
  #chooseIngest(): Member | undefined {
    const up = this.#ingests.filter((ingest) => ingest.url);
    const next = up[this.#turn++ % up.length];
    return next && next.deliveries.size < SOCKETS
      ? next
      : (up.find((other) => other.deliveries.size < SOCKETS) ?? next);
  }

  async #post(delivery: SignedDelivery, hasOwnId = false): Promise<Reply> {
    const ingest = this.#chooseIngest();
    if (!ingest?.url) return { status: 0, body: "" };
    const replying = post(this.#agent, ingest.url, delivery);
    const answered = replying.then(({ status }) => status !== 0);
    ingest.deliveries.add(answered);
    const reply = await replying;
    ingest.deliveries.delete(answered);
    if (reply.status === 200 && hasOwnId) ingest.journal?.push(delivery);
    const name = reply.status === 200 ? JSON.parse(reply.body).status : String(reply.status || "none");
    if (name === "accepted") ingest.accepted++;
    this.replies.set(name, (this.replies.get(name) ?? 0) + 1);
    return reply;
  }
}
