// Faults that leave every process alive, but may leave it unable to work. Each is injected separately, because a
// restart caused by another fault would hide a process that cannot recover by itself.
import { findProgram } from "@hookwell/local";
import { sleep, until } from "../../tests/harness/rig/index.ts";
import { dropAppsSilently } from "../apps/faults.ts";
import type { Cluster } from "../cluster.ts";
import type { Symptom } from "../proxy.ts";
import type { Random } from "../random.ts";
import { AMOUNT } from "../settings.ts";
import { AIM_MS, type Fault, midWrite } from "./fault.ts";
import { restoreFromBackup } from "./restore.ts";

export const missingPrograms = () => ["pg_basebackup", "prlimit", "mariadbd"].filter((name) => !findProgram(name));

/** Keeps a condition in place until a process has run into it, which is the evidence, and for up to a second more. */
async function period({ ingests, workers }: Cluster, symptom: Symptom, random: Random, set: (on: boolean) => unknown) {
  const count = () => [...ingests, ...workers].reduce((total, { proxy }) => total + proxy.seen[symptom], 0);
  const before = count();
  await set(true);
  const landed = await until(() => count() > before, { deadlineMs: AIM_MS });
  await sleep(random.below(1000));
  await set(false);
  return landed === true;
}

/** A session keeps the setting that it started with, so one that is opened meanwhile stays read-only for good. */
async function setReadOnly({ database: { sql } }: Cluster, isReadOnly: boolean): Promise<void> {
  await sql.unsafe(`alter database postgres set default_transaction_read_only = ${isReadOnly}`);
  if (!isReadOnly) return;
  await sql`select pg_terminate_backend(pid) from pg_stat_activity where application_name like 'hookwell-%'`;
}

/** Drops every connection to Redis, and those to Postgres of either all processes or one of each kind. */
function dropSilently({ ingests, workers, redis }: Cluster, random: Random): Promise<boolean> {
  const areAll = random.chance(0.3);
  const [someIngests, someWorkers] = areAll ? [ingests, workers] : [[random.pick(ingests)], [random.pick(workers)]];
  return midWrite(someWorkers, async () => {
    for (const { proxy } of [...someIngests, ...someWorkers]) proxy.relay.dropSilently();
    redis?.relay.dropSilently();
  });
}

/**
 * Changes the handler's column from `real` to `numeric` under running workers, checks what they write next, and changes
 * it back. A statement that was prepared for `real` would round the amount. The evidence is a write to the new column.
 */
async function migrateTable({ database: { sql }, report }: Cluster): Promise<boolean> {
  const changeTo = (type: string) =>
    sql.unsafe(`
      truncate amounts;
      alter table amounts alter amount type ${type}, alter is_exact set default ${type === "numeric"}`);
  await changeTo("numeric");
  const written = () => sql`select amount::text from amounts where is_exact`;
  await until(async () => (await written()).length >= 20, { deadlineMs: AIM_MS, everyMs: 100 });
  const rows = await written();
  for (const { amount } of rows) if (amount !== AMOUNT) report("wrong", `${AMOUNT} was stored as ${amount}`);
  await changeTo("real");
  return rows.length > 0;
}

export function planInfrastructureFaults(cluster: Cluster, mayRestore: boolean): Record<string, Fault> {
  const { database, redis, workers } = cluster;
  return {
    ...(findProgram("pg_basebackup") && {
      async "Postgres standby promoted"(random) {
        const standby = await database.addSynchronousStandby();
        return midWrite(workers, () => database.promote(standby, random.below(1000)));
      },
    }),
    "Postgres read-only": (random) => period(cluster, "readOnly", random, (on) => setReadOnly(cluster, on)),
    ...(findProgram("prlimit") && {
      "Postgres's disk full": (random) => period(cluster, "diskFull", random, (on) => database.setDiskFull(on)),
    }),
    ...(redis && { "Redis failover": () => redis.inStep().then(() => midWrite(workers, () => redis.failOver())) }),
    "connections dropped silently": (random) => dropSilently(cluster, random),
    "app's connections dropped silently": () => dropAppsSilently(cluster),
    ...(mayRestore &&
      findProgram("pg_basebackup") && {
        "Postgres restored from a backup": (random) => restoreFromBackup(cluster, random),
      }),
    "handler's table migrated": () => migrateTable(cluster),
  };
}
