import { type ConfigOptions, defineConfig, type Handler, RetryLaterError } from "hookwell";
import { effect, gate, kyc, note } from "../harness/in-config.ts";

const withHandlers = (handlers: Handler[], settings?: Partial<ConfigOptions>) =>
  defineConfig({ sources: [kyc], handlers, ...settings });

export const rateLimited = withHandlers([
  kyc.onLatest("verification", {
    name: "h",
    rateLimit: { max: 3, perMs: 3_600_000 },
    async run({ entity }) {
      note({ status: entity.status });
      await gate("end");
    },
  }),
]);

export const delaysOldEvents = withHandlers([
  kyc.onEvery("*", {
    name: "h",
    run(run) {
      if (run.event.type === "old") throw new RetryLaterError({ delayMs: 21_600_000 });
      return effect(run);
    },
  }),
]);

export const withUnserved = withHandlers([
  kyc.onEvery("unserved", { name: "unserved", run() {} }),
  kyc.onEvery("t", { name: "h", run: (run) => effect(run) }),
]);

export const asLatest = withHandlers([kyc.onLatest("verification", { name: "h", run: (run) => effect(run) })]);
export const asEvery = withHandlers([kyc.onEvery("*", { name: "h", run: (run) => effect(run) })]);

export const noHandlers = withHandlers([]);
export const shortLease = withHandlers([], { leaseMs: 5000 });
