// Times whole erasures, from the preview to the receipt, first in a small database and then among a million events.
import { migrateAll } from "@hookwell/local";
import { atMost, type Scenario, whole } from "../harness/scenario.ts";
import { openStore } from "../harness/store.ts";
import { type Figure, toFigure } from "../harness/turns.ts";

const TENANT = "others";

export const erasure: Scenario = async (bench) => {
  const scaled = (events: number) => Math.ceil(events / bench.shrink);
  const store = await openStore(bench);
  await migrateAll(store.databaseUrl, "redis");
  const env = { BENCH_TENANTS: "on" };
  const admin = await store.startAdmin(env);
  const figures: Figure[] = [];
  let people = 0;

  /** Each turn stores a new person's events, or a new tenant's. Returns the median time of an erasure in milliseconds. */
  async function measure(events: number, stored: number, kind: "subject" | "personal keys" | "tenant" = "subject") {
    const samples = [];
    for (let turn = 0; turn < bench.rounds; turn++) {
      const name = `person${people++}`;
      const isTenant = kind === "tenant";
      const keyPrefix = kind === "personal keys" ? `${name}@example.com/` : "";
      await store.fill(events, isTenant ? Math.ceil(events / 5) : 1, {
        name,
        keyPrefix,
        tenant: isTenant ? name : TENANT,
      });
      await store.drained();
      const startedAt = performance.now();
      await admin.erase(isTenant ? { tenant: name } : { tenant: TENANT, subject: `user_ver_${name}_0` }, events);
      samples.push({ rate: (events * 1000) / (performance.now() - startedAt) });
    }
    const figure = toFigure(`${whole(events)} events (${kind}) among ${whole(stored)}`, admin.program, samples);
    figures.push(figure);
    return (events * 1000) / figure.rate;
  }

  const [few, many] = [scaled(10_000), scaled(1_000_000)];
  await store.start("worker", { env });
  await store.fill(few, few / 5, { name: "few", tenant: TENANT });
  const small = [await measure(10, few), await measure(1000, few)] as const;
  await store.fill(many - few, many / 5, { name: "many", tenant: TENANT });
  const large = [await measure(10, many), await measure(1000, many)] as const;
  const [tenThousand, hundredThousand] = [await measure(scaled(10_000), many), await measure(scaled(100_000), many)];
  await measure(scaled(10_000), many, "personal keys");
  await measure(scaled(100_000), many, "tenant");
  return {
    title: "Erasure, in events a second",
    figures,
    verdicts: [
      atMost("Time to erase 10 events, with 100 times as many stored", large[0] / small[0], 2),
      atMost("Time to erase 1,000 events, with 100 times as many stored", large[1] / small[1], 2),
      atMost("Time to erase ten times as many events", hundredThousand / tenThousand, 15),
    ],
  };
};
