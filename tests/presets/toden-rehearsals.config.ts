import { defineConfig, secretFile, sql } from "hookwell";
import { toden } from "hookwell/providers";

const kyc = toden("kyc", { secrets: [secretFile("old"), secretFile("new", { optional: true })] });

export default defineConfig({
  sources: [kyc],
  handlers: [
    kyc.onEvery("*", {
      name: "every",
      run: ({ event, tx }) => tx.execute(sql`insert into effects (key) values (${event.key})`),
    }),
  ],
});
