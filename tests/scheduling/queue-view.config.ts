import { defineConfig, PermanentError } from "hookwell";
import { effect, gate, kyc } from "../harness/in-config.ts";

export default defineConfig({
  sources: [kyc],
  handlers: [
    kyc.onEvery("*", {
      name: "h",
      concurrency: 2,
      timeoutMs: 600_000,
      retry: { delayMs: 3_600_000 },
      async run(run) {
        if (run.event.key === "e10") throw new Error("later");
        if (run.event.key === "e11" && !run.replay) throw new PermanentError("MARKER");
        if (run.event.key === "e12") await gate("slow");
        await effect(run);
      },
    }),
    kyc.onEvery("never", { name: "other", run() {} }),
  ],
});
