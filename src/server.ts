// Not through the member's index, so that an app's bundler and compiler reach nothing that only `hookwell serve` needs.
export { createHookwell, type Hookwell } from "../apps/server/src/create-hookwell.ts";
export type { HookwellOptions } from "../apps/server/src/options.ts";
