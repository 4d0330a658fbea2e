// A vendor that never retries, and sometimes never sends. It lists its events as Stripe does, so only catch-up can
// bring in those that a fault or the vendor dropped. Its API also fails now and then.
import { signDelivery } from "@hookwell/local";
import { stripe } from "@hookwell/providers";
import type { Sql } from "postgres";
import { type Rig, serveMock, sleep, until } from "../tests/harness/rig/index.ts";
import type { Member } from "./cluster.ts";
import type { Report } from "./findings.ts";
import { Random } from "./random.ts";
import { API_KEY, SECRET } from "./settings.ts";
import { openPoster, sendSteadily, verifyOneEffectEach } from "./side-sender.ts";

const billing = stripe("billing", { secrets: SECRET });

/** Short, so that a fault often lands between two pages. */
const PAGE_SIZE = 40;
const HEALING_DEADLINE_MS = 60_000;

export interface ListingCounts {
  listed: number;
  recovered: number;
}

export class ListingVendor {
  url = "";
  /** Oldest first. */
  readonly #events: { id: string; created: number }[] = [];
  readonly #rig: Rig;
  readonly #seed: number;

  private constructor(rig: Rig, seed: number) {
    this.#rig = rig;
    this.#seed = seed;
  }

  static async start(rig: Rig, seed: number): Promise<ListingVendor> {
    const vendor = new ListingVendor(rig, seed);
    const random = new Random(seed, "list failures");
    vendor.url = await serveMock(rig, ({ url = "", headers }, outgoing) => {
      const roll = random.below(50);
      if (headers.authorization !== `Bearer ${API_KEY}`) outgoing.writeHead(401).end();
      else if (roll === 0) outgoing.writeHead(429, { "retry-after": "1" }).end();
      else if (roll === 1) outgoing.destroy();
      else outgoing.end(JSON.stringify(vendor.#list(new URL(url, vendor.url).searchParams)));
    });
    return vendor;
  }

  #list(query: URLSearchParams) {
    const [since, until] = [Number(query.get("created[gte]")), Number(query.get("created[lte]"))];
    const listed = this.#events.filter(({ created }) => created >= since && created <= until).reverse();
    const start = listed.findIndex(({ id }) => id === query.get("starting_after")) + 1;
    return { data: listed.slice(start, start + PAGE_SIZE), has_more: start + PAGE_SIZE < listed.length };
  }

  send(ingests: Member[], stop: AbortSignal): Promise<void> {
    const post = openPoster(this.#rig, ingests);
    const random = new Random(this.#seed, "listed events");
    return sendSteadily(stop, async (number) => {
      const data = { object: { object: "invoice", id: `in_${number}`, status: "paid" } };
      const payload = { id: `evt_${number}`, type: "invoice.paid", created: Math.floor(Date.now() / 1000), data };
      this.#events.push(payload);
      if (random.chance(0.3)) return;
      // A late delivery races with the pass that fetches the same event.
      await sleep(random.chance(0.3) ? random.below(3000) : 0);
      await post(signDelivery(billing, { payload }));
    });
  }

  /** Waits until catch-up has stored the last events. Whatever is still missing then, `verify` reports. */
  async healed(sql: Sql): Promise<void> {
    const isComplete = async () => {
      const [row] = await sql`select count(*)::int from hookwell_private.events where source = 'billing'`;
      return row?.count >= this.#events.length;
    };
    await until(() => isComplete().catch(() => false), { deadlineMs: HEALING_DEADLINE_MS, everyMs: 250 });
  }

  async verify(sql: Sql, report: Report): Promise<ListingCounts> {
    const keys = this.#events.map(({ id }) => id);
    await verifyOneEffectEach(sql, "listed", keys, report);
    const [row] = await sql`select count(*)::int from hookwell.events where source = 'billing' and origin = 'catch_up'`;
    if (row?.count === 0) report("untested", "catch-up recovered no event");
    return { listed: keys.length, recovered: row?.count };
  }
}
