import { defineConfig, sql } from "hookwell";
import { kyc } from "../harness/in-config.ts";

export default defineConfig({
  sources: [kyc],
  handlers: [
    kyc.onEvery("*", {
      name: "every",
      run: ({ event, tx }) =>
        tx.execute(sql`insert into effects (handler, key, note) values ('every', ${event.key}, ${event.ordering})`),
    }),
    kyc.onLatest("verification", {
      name: "latest",
      run: ({ entity, tx }) =>
        tx.execute(sql`insert into effects (handler, status) values ('latest', ${entity.status})`),
    }),
  ],
});
