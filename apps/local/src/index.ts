export { findRunningDev, type RunningDev } from "./dev/running-dev.ts";
export * from "./migrate-all.ts";
export * from "./servers/postgres.ts";
export * from "./servers/redis.ts";
export { findProgram, freePort, type PrivateServer } from "./servers/server-process.ts";
export * from "./sign-delivery.ts";
export { endpointUrl, postDelivery } from "./testing/post-delivery.ts";
export { findSource, hasEffect } from "./testing/read-draft.ts";
