import { type Config, canAsk, SetupError, type Source } from "@hookwell/core";
import { assembleHookwell, type Hookwell } from "@hookwell/server";
import type { Servers } from "@hookwell/service";

/** In a test's config, a source has kept its `api` only if that is a mock on loopback. */
const lacksMock = (source: Source | undefined) => source?.provider.fetchCurrent && !canAsk(source);

/** What the user's app mounts in a test. It connects when it is first used. */
export function createPipelineHookwell(config: Config, { databaseUrl, queue }: Servers): Hookwell {
  const options = { databaseUrl, queue: queue.backend, redisUrl: queue.backend === "redis" ? queue.url : undefined };
  const hookwell = assembleHookwell({ ...config, alerts: undefined }, options, "silent");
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
