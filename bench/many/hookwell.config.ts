import { defineConfig, type Source } from "hookwell";
import { toden } from "hookwell/providers";
import { SECRET as secrets } from "../settings.ts";

const sources = Array.from({ length: 200 }, (_, n) => toden(`source-${n}`, { secrets }));
const handlers = Array.from({ length: 500 }, (_, n) =>
  (sources[n % sources.length] as Source).onEvery("*", { name: `handler-${n}`, run() {} }),
);

export default defineConfig({ sources, handlers });
