// A small deployment: 4 sources and 8 handlers.
import { defineConfig, sql } from "hookwell";
import { toden } from "hookwell/providers";
import { SECRET } from "../settings.ts";

const sources = ["kyc", "second", "third", "fourth"].map((name) => toden(name, { secrets: SECRET }));

export default defineConfig({
  sources,
  handlers: sources.flatMap((source) => [
    source.onEvery("*", {
      name: `${source.name}-every`,
      run: ({ event, tx }) => tx.execute(sql`insert into effects (key) values (${event.key})`),
    }),
    source.onLatest("verification", {
      name: `${source.name}-latest`,
      run: ({ event, entity, tx }) =>
        tx.execute(sql`insert into effects (key, status) values (${event.key}, ${entity.status})`),
    }),
  ]),
});
