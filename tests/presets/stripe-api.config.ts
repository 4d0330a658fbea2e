import { defineConfig, sql } from "hookwell";
import { stripe } from "hookwell/providers";

const billing = stripe("billing", { secrets: "s", api: { key: "rk_test_1", baseUrl: process.env.API_URL } });

export default defineConfig({
  sources: [billing],
  handlers: [
    billing.onEvery("*", {
      name: "read",
      concurrency: 1,
      async run({ event, tx, fetchCurrent }) {
        await tx.execute(sql`insert into seen values (${event.key}, ${(await fetchCurrent()).status})`);
      },
    }),
  ],
});
