import { type ConfigOptions, defineConfig, env, forward, type Handler, type RunContext, sql } from "hookwell";
import { effect, gate, kyc, note } from "../harness/in-config.ts";

const withHandlers = (handlers: Handler[], settings?: Partial<ConfigOptions>) =>
  defineConfig({ sources: [kyc], handlers, ...settings });

const SHORT_LEASE = { leaseMs: 2000 };

const count = ({ tx }: RunContext) => tx.execute(sql`update counter set n = n + 1`);
const killSelf = () => process.kill(process.pid, "SIGKILL");

export const waitsBeforeQuery = withHandlers(
  [
    kyc.onEvery("*", {
      name: "h",
      async run(run) {
        note({});
        if (run.attempt === 1) await gate("woken");
        await count(run);
        await effect(run);
      },
    }),
  ],
  SHORT_LEASE,
);

export const waitsWithLock = withHandlers(
  [
    kyc.onEvery("*", {
      name: "h",
      async run(run) {
        await count(run);
        await effect(run);
        note({});
        if (run.attempt === 1) await gate("woken");
      },
    }),
  ],
  SHORT_LEASE,
);

const withPoison = (kill: () => unknown) =>
  withHandlers(
    [
      kyc.onEvery("poison", { name: "poison", retry: { attempts: 3, delayMs: 10 }, run: kill }),
      kyc.onEvery("t", {
        name: "beside",
        retry: { attempts: 1 },
        async run(run) {
          await effect(run);
          note({});
          if (run.attempt === 1) await gate("never");
        },
      }),
    ],
    SHORT_LEASE,
  );

export const killsItself = withPoison(killSelf);

export const throwsUncaught = withPoison(async () => {
  setImmediate(() => {
    throw new Error("MARKER");
  });
  await gate("never");
});

export const killsTheWorker = withHandlers(
  [
    kyc.onEvery("*", {
      name: "h",
      retry: { attempts: 2 },
      run() {
        if (process.send) process.kill(process.ppid, "SIGKILL");
        killSelf();
      },
    }),
  ],
  { leaseMs: 500 },
);

export const slowAndQuick = withHandlers(
  ["slow", "quick"].map((name) =>
    kyc.onEvery(name, {
      name,
      async run({ attempt }) {
        note({ attempt });
        if (attempt === 1 || name === "slow") await gate("never");
      },
    }),
  ),
  SHORT_LEASE,
);

export const freezesInTransaction = withHandlers(
  [
    kyc.onEvery("*", {
      name: "h",
      timeoutMs: 2000,
      async run(run) {
        await count(run);
        note({});
        process.kill(process.pid, "SIGSTOP");
      },
    }),
  ],
  { leaseMs: 3_600_000 },
);

export const manyActive = withHandlers([
  kyc.onLatest("verification", {
    name: "h",
    concurrency: 50,
    timeoutMs: 3_600_000,
    async run({ entity }) {
      note({ id: entity.id });
      if (entity.status === "slow") await gate("never");
    },
  }),
]);

export const asEvery = withHandlers([kyc.onEvery("*", { name: "h", run: (run) => effect(run) })]);
export const asLatest = withHandlers([kyc.onLatest("verification", { name: "h", run: (run) => effect(run) })]);

export const waitsForItsKey = withHandlers(
  [
    kyc.onEvery("*", {
      name: "h",
      async run(run) {
        await effect(run);
        note({});
        await gate(run.event.key);
      },
    }),
  ],
  { shutdownMs: 6000 },
);

const idle = (name: string, pattern: string) => kyc.onEvery(pattern, { name, run() {} });

export const beforeDeploy = withHandlers([idle("old", "t")]);
export const afterDeploy = withHandlers([idle("old", "*"), idle("added", "*")]);

export const withUnsetForward = withHandlers([
  idle("a", "*"),
  kyc.onEvery("*", { name: "b", run: forward({ url: env("UNSET_URL"), secret: env("UNSET_SECRET") }) }),
]);
