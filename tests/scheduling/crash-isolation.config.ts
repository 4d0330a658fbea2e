import { defineConfig, type Handler } from "hookwell";
import { effect, gate, kyc, note } from "../harness/in-config.ts";

const common = { name: "h", concurrency: 60, timeoutMs: 600_000 };
const withHandler = (handler: Handler) => defineConfig({ sources: [kyc], leaseMs: 2000, handlers: [handler] });

export const failsTwice = withHandler(
  kyc.onEvery("*", {
    ...common,
    retry: { delayMs: 1 },
    async run(run) {
      note({ attempt: run.attempt });
      if (run.attempt < 3) await gate("second").then(() => Promise.reject(new Error("Not yet.")));
      await effect(run);
    },
  }),
);

export const oneRunCrashes = withHandler(
  kyc.onEvery("*", {
    ...common,
    retry: { attempts: 2 },
    async run(run) {
      if (run.attempt === 1) await gate("never");
      if (run.event.key === "e01") process.kill(process.pid, "SIGKILL");
      await effect(run);
    },
  }),
);

export const batchCrashes = withHandler(
  kyc.onEvery("*", {
    ...common,
    retry: { attempts: 2 },
    batch: { maxSize: 2, maxWaitMs: 600_000 },
    async runBatch({ runs, tx }) {
      if (runs[0]?.attempt === 1) await gate("never");
      for (const run of runs) await effect({ ...run, tx });
      if (runs.some(({ event }) => event.key === "e01")) process.exit(1);
    },
  }),
);
