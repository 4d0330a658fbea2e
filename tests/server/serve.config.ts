import { defineConfig, sql } from "hookwell";
import { kyc } from "../harness/in-config.ts";

const record = kyc.onEvery("*", {
  name: "record",
  run: ({ event, tx }) => tx.execute(sql`insert into effects (key) values (${event.key})`),
});

export default defineConfig({ sources: [kyc], handlers: [record] });
