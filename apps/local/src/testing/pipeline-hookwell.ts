import { type Config, canAsk, SetupError, type Source } from "@hookwell/core";
import type { Servers } from "@hookwell/service";
import { createHookwell, type Hookwell } from "../../../server/src/create-hookwell.ts";

export type { Hookwell };

/** `createHookwell` reads the level of its logs before it returns, so no other code sees this change. */
function quietly(create: () => Hookwell): Hookwell {
  const level = process.env.HOOKWELL_LOG_LEVEL;
  if (!level?.trim()) process.env.HOOKWELL_LOG_LEVEL = "silent";
  try {
    return create();
  } finally {
    if (level === undefined) delete process.env.HOOKWELL_LOG_LEVEL;
    else process.env.HOOKWELL_LOG_LEVEL = level;
  }
}

/** In a test's config, a source has kept its `api` only if that is a mock on loopback. */
const lacksMock = (source: Source | undefined) => source?.provider.fetchCurrent && !canAsk(source);

/** What the user's app mounts in a test. It connects when it is first used. */
export function createPipelineHookwell(config: Config, { databaseUrl, queue }: Servers): Hookwell {
  const options = { databaseUrl, queue: queue.backend, redisUrl: queue.backend === "redis" ? queue.url : undefined };
  const hookwell = quietly(() => createHookwell({ ...config, alerts: undefined }, options));
  return {
    ...hookwell,
    // The pipeline's worker is running already.
    async startWorker() {},
    async sync(source, ...rest) {
      if (!lacksMock(config.sources.find(({ name }) => name === source))) return hookwell.sync(source, ...rest);
      throw new SetupError(
        `sync needs the vendor's API, and a test never asks the real vendor. Point api.baseUrl of "${source}" at a mock ` +
          "on 127.0.0.1. The fetchCurrent stub answers only handlers.",
      );
    },
  };
}
