import { findDatabaseUrl, readDevNotice, readSetting } from "@hookwell/service";
import type { CheckedOptions } from "./options.ts";

/** An app that has no Postgres URL shares the private servers of the `hookwell dev` in its folder, except in production. */
export function withDevDefaults(options: CheckedOptions, directory: string): CheckedOptions {
  if (process.env.NODE_ENV === "production" || findDatabaseUrl(options.databaseUrl)) return options;
  const dev = readDevNotice(directory);
  if (!dev?.privateServers) return options;
  const { databaseUrl, queue } = dev.privateServers;
  const adminToken = options.adminToken || readSetting("HOOKWELL_ADMIN_TOKEN") || dev.adminToken;
  // Also in place of the app's own REDIS_URL, because dev's worker listens only to dev's queue.
  return { ...options, databaseUrl, queue: queue.backend, redisUrl: queue.url, adminToken };
}
