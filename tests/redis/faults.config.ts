import { defineConfig, PermanentError, RetryLaterError } from "hookwell";
import { effect, gate, kyc, note } from "../harness/in-config.ts";

export default defineConfig({
  sources: [kyc],
  handlers: [
    kyc.onEvery("plain", { name: "plain", run: (run) => effect(run) }),
    kyc.onEvery("held", {
      name: "held",
      concurrency: 1,
      async run(run) {
        note({ handler: "held" });
        await gate("held");
        await effect(run);
      },
    }),
    kyc.onEvery("retried", {
      name: "retried",
      async run(run) {
        note({ handler: "retried" });
        if (run.attempt === 1) throw new RetryLaterError({ delayMs: 5000 });
        await effect(run);
      },
    }),
    kyc.onEvery("limited", { name: "limited", rateLimit: { max: 2, perMs: 3_600_000 }, run() {} }),
    kyc.onEvery("dead", {
      name: "dead",
      run() {
        throw new PermanentError("no");
      },
    }),
  ],
});
