// A vendor with two tenants, each with its own secret. Both use the same keys and entity ids, and sometimes the same
// bytes, so that any mix-up between tenants shows as a lost event or a wrong status.
import { signDelivery } from "@hookwell/local";
import { toden } from "@hookwell/providers";
import type { Sql } from "postgres";
import { Random } from "./random.ts";
import { tenantSecret } from "./settings.ts";
import { type Channel, RetryingSender, verifyOneEffectEach } from "./side-sender.ts";

const shops = toden("shops", { tenants: { secrets: tenantSecret } });

const STATUSES = ["pending", "in_review", "approved", "declined"];

interface Update {
  key: string;
  entity: string;
  status: string;
  atMs: number;
}

function makeUpdate(number: number, random: Random): Update {
  // No two updates of an entity share a time, so the newest is the only right answer.
  const atMs = Date.UTC(2025, 0, 1) + random.below(1000) * 10 + (number % 10);
  return { key: `evt_${number}`, entity: `ver_${Math.floor(number / 10)}`, status: random.pick(STATUSES), atMs };
}

function sign(tenant: string, { key, entity, status, atMs }: Update, signer = tenant) {
  const payload = { verificationId: entity, status, changedAt: new Date(atMs).toISOString() };
  return signDelivery(shops, {
    id: key,
    type: "verification.status_updated",
    payload,
    tenant,
    secrets: tenantSecret(signer),
  });
}

export class TenantVendor extends RetryingSender {
  protected readonly events = "events of tenants";
  readonly #sent: (Update & { tenant: string })[] = [];

  protected open(seed: number, { post, deliver }: Channel) {
    const random = new Random(seed, "tenants");
    const signAsNeighbour = async (update: Update) => {
      const status = await post(sign("bo", update, "ada"));
      if (![0, 401, 503].includes(status)) this.report("wrong", `one tenant's secret got ${status} for another`);
    };
    return (number: number) => {
      const first = makeUpdate(number, random);
      const updates = { ada: first, bo: random.chance(0.3) ? first : makeUpdate(number, random) };
      const deliveries = Object.entries(updates).flatMap(([tenant, update]) => {
        this.#sent.push({ ...update, tenant });
        const copies = random.chance(0.1) ? 2 : 1;
        return Array.from({ length: copies }, () =>
          deliver(`${tenant}/${update.key}`, () => sign(tenant, update), random.below(600)),
        );
      });
      return Promise.all([...deliveries, random.chance(0.05) && signAsNeighbour(first)]);
    };
  }

  /** Returns how many events it sent. */
  async verify(sql: Sql): Promise<number> {
    const names = this.#sent.map(({ tenant, key }) => `${tenant}/${key}`);
    await verifyOneEffectEach(sql, "tenant-every", names, this.report);
    const oldestFirst = this.#sent.toSorted((left, right) => left.atMs - right.atMs);
    const winners = new Map(
      oldestFirst.map((sent) => [`${sent.tenant}/${sent.entity}`, `${sent.status} by ${sent.key}`]),
    );
    const effects = await sql`select * from effects where handler = 'tenant-latest' order by n`;
    const shown = new Map(effects.map((row) => [`${row.tenant}/${row.entity}`, `${row.status} by ${row.key}`]));
    for (const entity of new Set([...winners.keys(), ...shown.keys()])) {
      const [expected, found] = [winners.get(entity), shown.get(entity)];
      if (expected !== found)
        this.report("wrong", `tenant-latest has ${found} for ${entity}, and should have ${expected}`);
    }
    return names.length;
  }
}
