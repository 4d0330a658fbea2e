import type { Source } from "hookwell";
import { defineConfig, PermanentError, type RunContext, sql } from "hookwell";
import { finlight, mailland, toden } from "hookwell/providers";
import { KYC_SECRET, kyc } from "../harness/in-config.ts";

const sources: Source[] = [
  kyc,
  toden("other", { secrets: KYC_SECRET }),
  mailland("mail", { secrets: "s" }),
  finlight("news", { secrets: "s" }),
];
const record =
  (handler: string) =>
  ({ event, entity, tx }: RunContext) => {
    if (event.payload.fail) throw new PermanentError(event.payload.fail);
    return tx.execute(sql`insert into effects (handler, key, entity, status, note)
    values (${handler}, ${event.key}, ${entity?.id ?? null}, ${entity?.status ?? null}, ${JSON.stringify(event.payload)})`);
  };

export default defineConfig({
  sources,
  handlers: [
    ...sources.map((source) => source.onEvery("*", { name: source.name, run: record(source.name) })),
    kyc.onLatest("verification", { name: "latest", run: record("latest") }),
  ],
});
