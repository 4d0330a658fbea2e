// The sender for the sources that deploys change. Two accounts use the same plan ids, and events arrive late and again,
// often on the other side of a deploy.
import { defineProvider, hmac } from "@hookwell/core";
import { signDelivery } from "@hookwell/local";
import type { Sql } from "postgres";
import { Random } from "../random.ts";
import { SECRET, SHOP_SIGNATURE } from "../settings.ts";
import { type Channel, RetryingSender, verifyOneEffectEach } from "../side-sender.ts";

const shop = defineProvider({ name: "shop", signature: hmac(SHOP_SIGNATURE) });

const ARCHIVED_EVENTS = 100;
const LATEST_MS = 8000;

interface Update {
  source: "orders" | "plans";
  key: string;
  type: string;
  account: string;
  id: string;
  status: string;
  changedAt: number;
}

const entityOf = ({ account, id }: Update) => `${account}/${id}`;

function makeUpdate(source: Update["source"], number: number, random: Random): Update {
  // No two updates of an id share a time, so the newest is the only right answer.
  const changedAt = Date.UTC(2025, 0, 1) + random.below(1000) * 20 + (number % 20);
  const account = source === "plans" ? random.pick(["acct_a", "acct_b"]) : "shop";
  const [key, id] = [`${source}_${number}`, `id_${Math.floor(number / 20)}`];
  return {
    source,
    key,
    type: source === "plans" ? "plan.updated" : "order.updated",
    account,
    id,
    status: `s${number}`,
    changedAt,
  };
}

export class DeployVendor extends RetryingSender {
  protected readonly events = "events of the changing sources";
  readonly #sent = new Map<string, Update>();

  /** Stores events that only the archive's own retention keeps. */
  async fillArchive(sql: Sql): Promise<void> {
    await sql`
      insert into hookwell_private.events (source, key, type, received_at, headers, body)
      select 'archive', n::text, 'old', now() - interval '100 days', '{}', '{}' from generate_series(1, ${ARCHIVED_EVENTS}::int) n`;
  }

  protected open(seed: number, { deliver }: Channel) {
    const random = new Random(seed, "deploys");
    return (number: number) => {
      const deliveries = (["orders", "plans"] as const).flatMap((source) => {
        const update = makeUpdate(source, number, random);
        this.#sent.set(update.key, update);
        const delays = [
          random.chance(0.3) ? random.below(LATEST_MS) : 0,
          ...(random.chance(0.2) ? [random.below(LATEST_MS)] : []),
        ];
        const sign = () => signDelivery(shop(source, { secrets: SECRET }), { payload: update });
        return delays.map((afterMs) => deliver(update.key, sign, afterMs));
      });
      return Promise.all(deliveries);
    };
  }

  /** Returns how many events it sent, and how many reindexes corrected something. */
  async verify(sql: Sql): Promise<{ events: number; reindexes: number }> {
    await this.#verifyKept(sql);
    const orders = [...this.#sent.values()].filter(({ source }) => source === "orders");
    await verifyOneEffectEach(
      sql,
      "order-every",
      orders.map(({ key }) => `orders/${key}`),
      this.report,
    );
    await this.#verifyHandler(sql, "plan-latest", "plans", { isOrdered: true });
    await this.#verifyHandler(sql, "order-latest", "orders", { isOrdered: true });
    // While it is an onEvery, it is given old events too.
    await this.#verifyHandler(sql, "switched", "orders", { isOrdered: false });
    await this.#verifyHandler(sql, "moved", undefined, { isOrdered: false });
    const [row] = await sql`select count(*)::int from hookwell_private.audit where action = 'reindex'`;
    if (row?.count === 0) this.report("untested", "no deploy made a worker correct anything");
    return { events: this.#sent.size, reindexes: row?.count };
  }

  #winners(source: string): Map<string, Update> {
    const updates = [...this.#sent.values()].filter((update) => update.source === source);
    return new Map(updates.sort((left, right) => left.changedAt - right.changedAt).map((one) => [entityOf(one), one]));
  }

  async #verifyKept(sql: Sql): Promise<void> {
    const rows = await sql`
      select source, key from hookwell_private.events where source in ('orders', 'plans', 'archive') and body is not null`;
    const kept = new Set(rows.map(({ key }) => key));
    for (const key of this.#sent.keys()) if (!kept.has(key)) this.report("lost", `${key} or its body is not stored`);
    const archived = rows.filter(({ source }) => source === "archive").length;
    if (archived !== ARCHIVED_EVENTS) this.report("lost", `the archive has ${archived} of ${ARCHIVED_EVENTS} events`);

    for (const source of ["orders", "plans"]) {
      const entities = await sql`
        select coalesce(scope, 'shop') || '/' || id as name, status from hookwell.entities where source = ${source}`;
      const [shown, winners] = [new Map(entities.map(({ name, status }) => [name, status])), this.#winners(source)];
      for (const name of new Set([...winners.keys(), ...shown.keys()])) {
        const [expected, found] = [winners.get(name)?.status, shown.get(name)];
        if (expected !== found) this.report("wrong", `${source} has ${found} for ${name}, and should have ${expected}`);
      }
    }
  }

  /** No event twice, and none of another source. With `source`, every entity's newest event has had its effect. */
  async #verifyHandler(sql: Sql, handler: string, source: string | undefined, { isOrdered }: { isOrdered: boolean }) {
    const handled = new Set<string>();
    const last = new Map<string, Update>();
    for (const { key, tenant: writtenFor } of await sql`select * from effects where handler = ${handler} order by n`) {
      const update = this.#sent.get(key) as Update;
      const before = last.get(entityOf(update));
      if (handled.has(key)) this.report("doubled", `${handler} took effect twice for ${key}`);
      if (update.source !== writtenFor)
        this.report("wrong", `${handler} was written for ${writtenFor}, and got ${key}`);
      if (isOrdered && before && before.changedAt > update.changedAt) {
        this.report("wrong", `${handler} went back from ${before.key} to ${key}`);
      }
      handled.add(key);
      last.set(entityOf(update), update);
    }
    if (handled.size === 0) this.report("untested", `${handler} never ran`);
    for (const { key } of source ? this.#winners(source).values() : []) {
      if (!handled.has(key)) this.report("lost", `${handler} never got ${key}, which is its entity's newest`);
    }
  }
}
