export { assembleHookwell, type Hookwell } from "./create-hookwell.ts";
export { drainOnce } from "./drain-once.ts";
export { migrateAll } from "./migrate-all.ts";
export { serve } from "./serve.ts";
