import type { Source } from "hookwell";
import { defineConfig, type SourceOptions, sql } from "hookwell";
import * as providers from "hookwell/providers";

/** Each source's name, with its preset's name and its options. The test gives them, because it makes some of the keys. */
const settings: Record<string, [string, SourceOptions]> = JSON.parse(String(process.env.SOURCES));
const sources: Source[] = Object.entries(settings).map(([name, [preset, options]]) =>
  Reflect.get(providers, preset)(name, options),
);

const handlers = sources.map((source) =>
  source.onEvery("*", {
    name: source.name,
    run: ({ event, entity, tx }) => {
      const { key, type, payload, headers } = event;
      const seen = JSON.stringify({ key, type, payload, headers, entity });
      return tx.execute(sql`insert into seen (source, event) values (${event.source}, ${seen})`);
    },
  }),
);

export default defineConfig({ sources, handlers });

export const withoutHandlers = defineConfig({ sources });
