export { EntityCalls } from "./entity-calls.ts";
export { syncEntity, waitForEntity } from "./operations.ts";
export type { SyncOptions, WaitOptions, WaitResult } from "./types.ts";
