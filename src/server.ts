// Not through the member's index, so that an app's bundler and compiler reach nothing that only `hookwell serve` needs.
export { createHookwell, type Hookwell } from "../apps/server/src/create-hookwell.ts";
export type { HookwellOptions } from "../apps/server/src/options.ts";
export type { CurrentEntity, SyncOptions, WaitOptions, WaitResult } from "../packages/features/sync/src/types.ts";
export type { DrainOptions, DrainResult } from "../packages/service/src/drain-call.ts";
