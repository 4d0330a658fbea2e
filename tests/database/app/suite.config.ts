// The handlers of the shared suite, five for each client. An event's key says what its first attempt does.
import { defineConfig, defineTask } from "hookwell";
import { toden } from "hookwell/providers";
import { gate, KYC_SECRET, note } from "../../harness/in-config.ts";
import type { Client } from "./client.ts";

const kyc = toden("kyc", { secrets: KYC_SECRET, subject: ({ payload }) => payload.data?.externalUserId });
const retry = { attempts: 3, delayMs: 20 };
const isMysql = process.env.APP_SERVER === "mysql";

/** The default of each of the clients. */
const POOL_SIZE = 10;

const KEY = isMysql ? "`key`" : "key";

/** It fails unless the app's other queries still commit by themselves. */
const REQUIRE_AUTOCOMMIT = isMysql ? "select 18446744073709551615 + (not @@autocommit) > 0" : "select 1";

function handlersFor(name: string, { database, insert, raw, outside }: Client) {
  const write = async (tx: unknown, key: string) => void (await insert(tx, { handler: name, key }));
  const common = { database, retry };
  const task = defineTask({ ...common, name: `${name}-task`, run: ({ data, tx }) => write(tx, `task ${data}`) });
  return [
    task,
    kyc.onEvery("single", {
      ...common,
      name,
      async run({ event: { key, payload }, attempt, tx, enqueue }) {
        const { enqueues, hold, fillsPoolWith, send, sendCaught, fails, deadlocks } = payload.data;
        if (key.startsWith("reads")) await outside(REQUIRE_AUTOCOMMIT);
        await write(tx, key);
        if (enqueues) await enqueue(task, `${key} ${attempt}`);
        note({ handler: name, key, attempt });
        if (attempt > 1) return;
        if (hold) await gate(hold);
        if (fillsPoolWith) await Promise.all(Array.from({ length: POOL_SIZE - 1 }, () => outside(fillsPoolWith)));
        if (send) await raw(tx, send);
        if (sendCaught) await raw(tx, sendCaught).then(undefined, () => {});
        if (deadlocks) {
          await raw(tx, `update locks set n = n + 1 where name = '${name} first'`);
          note({ key: "locked" });
          await gate("deadlock");
          await raw(tx, `update locks set n = n + 1 where name = '${name} second'`).then(undefined, () => {});
          await write(tx, key);
        }
        if (fails) throw new Error("not yet");
        if (key === "listed")
          return [1, 2].map(() => raw(tx, `insert into effects (handler, ${KEY}) values ('${name}', 'in a list')`));
        if (key !== "unawaited") return;
        void gate("unawaited")
          .then(() => write(tx, key))
          .finally(() => note({ key: "late" }));
      },
    }),
    kyc.onEvery("slow", {
      ...common,
      name: `${name}-slow`,
      timeoutMs: 2500,
      async run({ event: { key }, attempt, tx }) {
        await write(tx, key);
        if (attempt > 1) return;
        if (key === "slow-query") return void (await raw(tx, isMysql ? "select sleep(600)" : "select pg_sleep(600)"));
        await gate("deaf");
        await write(tx, key).catch(() => note({ key: "refused" }));
      },
    }),
    kyc.onEvery("batch", {
      name: `${name}-batch`,
      database,
      retry: { attempts: 1 },
      async runBatch({ runs, tx }) {
        note({ key: "batch", size: runs.length });
        for (const { event, attempt, enqueue } of runs) {
          await write(tx, event.key);
          await enqueue(task, `${event.key} ${attempt}`);
        }
        if (runs.some(({ event }) => event.key === "batch-bad")) throw new Error("bad");
      },
    }),
    kyc.onLatest("verification", {
      ...common,
      name: `${name}-latest`,
      timeoutMs: 2500,
      async run({ entity: { id, status, version }, tx }) {
        note({ handler: name, key: `${id} ${status}`, version });
        if (id === "stalls" && status === "approved") await gate("stalls");
        await write(tx, `${id} ${status}`).finally(() => note({ key: `${id} ${status} ended` }));
      },
    }),
  ];
}

export default defineConfig({
  sources: [kyc],
  leaseMs: 3000,
  async handlers() {
    const { clients } = await (isMysql ? import("./mysql-clients.ts") : import("./postgres-clients.ts"));
    const options = { receipts: process.env.APP_SERVER !== "own" };
    const handlers = [
      ...Object.entries(clients).flatMap(([name, open]) =>
        handlersFor(name, open(process.env.APP_URL as string, options)),
      ),
      kyc.onEvery("single", { name: "bystander", run() {} }),
    ];
    return { default: handlers };
  },
});
