export const SECRET = "benchmark-secret";

/** deliveries.lua derives the same secret. */
export const tenantSecret = (tenant: string) => `${SECRET}-${tenant}`;

/** The handlers that a scenario can ask hookwell.config.ts for. */
export type HandlerName =
  | "write"
  | "write-enqueue"
  | "write-enqueue-elsewhere"
  | "task"
  | "remind"
  | "write-elsewhere"
  | "write-batch"
  | "latest-batch"
  | "wait"
  | "probe"
  | "write-probe"
  | "slow-probe"
  | "stuck";

export const STATUSES = ["submitted", "in_review", "approved", "declined"];

/** Starts the id of each entity that a probe sends. */
export const PROBE_PREFIX = "probe_";

/** The probe handler never finishes a run for this entity. */
export const BLOCKED_ENTITY = "ver_blocked";

/** The type of the events that the stuck handler takes. */
export const STUCK_TYPE = "document.uploaded";

/** In the retention scenario. Entities are kept for as long as keys. */
export const SHORT_RETENTION_SECONDS = { bodies: 10, keys: 20 };
