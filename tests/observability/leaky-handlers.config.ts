import { defineConfig, PermanentError, sql } from "hookwell";
import { kyc } from "../harness/in-config.ts";

export default defineConfig({
  sources: [kyc],
  handlers: [
    kyc.onEvery("query", {
      name: "query",
      retry: { attempts: 2, delayMs: 0 },
      run: ({ event, tx, log }) =>
        tx.execute(sql`select ${event.payload.data.value}::int`).catch((error) => {
          log.error(error);
          log.warn({ err: error });
          throw error;
        }),
    }),
    kyc.onEvery("throws", {
      name: "throws",
      run({ event }) {
        throw new PermanentError(`first\n    at ${event.payload.data.value} (file.js:1:1)`);
      },
    }),
  ],
});
