import { defineConfig, defineTask, PermanentError, sql } from "hookwell";
import { toden } from "hookwell/providers";
import { kyc } from "../harness/in-config.ts";

const task = defineTask({ name: "task", run: ({ data }) => Promise.reject(new PermanentError(data)) });

export default defineConfig({
  sources: [kyc],
  handlers: [
    task,
    kyc.onEvery("query", {
      name: "enqueues",
      run: ({ event, enqueue }) => enqueue(task, event.payload.data.value, { key: event.key }),
    }),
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
    kyc.onEvery("rewords", {
      name: "rewords",
      run({ event }) {
        const { value } = event.payload.data;
        const error = new PermanentError(`first\n    at <${value}> 12:30:45\n    at ${value} (/app/x.js:1:2)`);
        void error.stack;
        error.message = "The payload was refused.";
        throw error;
      },
    }),
    kyc.onEvery("throws", {
      name: "throws",
      run({ event }) {
        throw new PermanentError(`first\n    at ${event.payload.data.value} (file.js:1:1)`);
      },
    }),
  ],
});

function secrets(id: string): Promise<string> {
  if (id === "stray") void Promise.reject(new Error("MARKER"));
  return Promise.reject({ detail: "MARKER" });
}

export const leakyLookup = defineConfig({ sources: [toden("kyc", { tenants: { secrets } })], handlers: [] });
