import { defineConfig, PermanentError, RetryLaterError, sql } from "hookwell";
import { effect, isOpen, kyc } from "../harness/in-config.ts";

export default defineConfig({
  sources: [kyc],
  leaseMs: 5000,
  handlers: [
    kyc.onEvery("*", { name: "every", run: (run) => effect(run, "every") }),
    kyc.onLatest("verification", {
      name: "latest",
      run: ({ tx, event, entity }) =>
        tx.execute(sql`
        insert into effects (handler, key, entity, status, note)
        values ('latest', ${event.key}, ${entity.id}, ${entity.status}, ${entity.previousStatus ?? null})`),
    }),
    kyc.onEvery("document.*", {
      name: "troubled",
      async run(run) {
        await effect(run, "troubled");
        if (isOpen("fixed")) return;
        if (run.event.type === "document.dead") throw new PermanentError("No.");
        throw new RetryLaterError({ delayMs: 21_600_000 });
      },
    }),
    kyc.onEvery("note.*", { name: "paused", run: (run) => effect(run, "paused") }),
    kyc.onEvery("task.*", { name: "unserved", run: (run) => effect(run, "unserved") }),
  ],
});
