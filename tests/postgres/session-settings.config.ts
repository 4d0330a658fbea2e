import { defineConfig, sql } from "hookwell";
import { kyc } from "../harness/in-config.ts";

export default defineConfig({
  sources: [kyc],
  handlers: [
    kyc.onLatest("verification", {
      name: "latest",
      run: ({ tx, event, entity }) =>
        tx.execute(sql`
    insert into public.seen values (${entity.status}, ${event.receivedAt.toISOString()}, '01/02/2026', current_setting('TimeZone'))`),
    }),
  ],
});
