// BullMQ and its drivers take longer to load than all the rest that a delivery needs, so each loads only when it is used.
import { linkTo } from "@hookwell/db";
import type { Backend, QueueSettings } from "./backend.ts";
import { parseRedisUrl } from "./redis/url.ts";

/** Undefined if there is no queue. For a URL that can never work, it throws a SetupError at once. */
export function loadBackend(
  { backend, url }: QueueSettings,
  onError: (error: unknown) => void,
): Promise<Backend> | undefined {
  if (backend === "none") return undefined;
  if (backend === "postgres") {
    linkTo(url);
    return import("./postgres-backend.ts").then(({ postgresBackend }) => postgresBackend(url, onError));
  }
  parseRedisUrl(url);
  return import("./redis-backend.ts").then(({ redisBackend }) => redisBackend(url, onError));
}
