import { defineConfig, type Entity, type HandlerOptions, type Payload, type RunContext, sql } from "hookwell";
import { effect, gate, kyc, note } from "../harness/in-config.ts";

const on = (
  name: string,
  run: (run: RunContext) => unknown,
  options?: Partial<HandlerOptions<Payload, Entity | undefined>>,
) => kyc.onEvery(name, { name, run, retry: { attempts: 1 }, ...options });
// Several handlers use `forEach(async …)`, which is the mistake under test: nothing awaits it.
const later = (name: string, work: () => unknown) =>
  [1].forEach(async () => {
    await gate(name);
    await work();
  });

export default defineConfig({
  sources: [kyc],
  poolSize: 2,
  handlers: [
    on("values", ({ event, tx }) =>
      tx.execute(sql`insert into received values (${event.receivedAt}, ${event.payload})`),
    ),
    on("second-query", (run) =>
      [1, 2].forEach(async () => {
        await effect(run);
        await effect(run);
      }),
    ),
    on("failing-query", (run) =>
      [1].forEach(async () => {
        await run.tx.execute(sql`select 1 / 0`);
      }),
    ),
    on("failing-savepoint", async (run) => {
      run.tx.transaction(() => Promise.reject(new Error("nobody handles this")));
      await effect(run);
    }),
    on("slow-cleanup", (run) =>
      [1].forEach(async () => {
        try {
          await run.tx.execute(sql`select 1 / 0`);
        } finally {
          await gate("slow-cleanup");
          note({ cleaned: true });
        }
      }),
    ),
    on("copy", ({ tx }) => tx.execute(sql`copy effects from stdin`)),
    on("commit", async (run) => {
      await effect(run);
      await run.tx.execute(sql`commit`);
    }),
    on("late-only", (run) => later("late-only", () => effect(run))),
    on("late-too", async (run) => {
      await effect(run);
      later("late-too", () => effect(run));
    }),
    on("holds", async (run) => {
      await effect(run);
      note({ holding: true });
      await gate("holds");
    }),
    on("hurried", (run) => effect(run), { timeoutMs: 1000 }),
  ],
});
