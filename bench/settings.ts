export const SECRET = "benchmark-secret";

/** The handlers that a scenario can ask hookwell.config.ts for. */
export type HandlerName = "write" | "wait" | "probe" | "stuck";

/** The type of the events that the stuck handler takes. */
export const STUCK_TYPE = "document.uploaded";
