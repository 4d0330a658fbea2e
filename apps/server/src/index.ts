export { drainOnce } from "./drain-once.ts";
export { migrateAll } from "./migrate-all.ts";
export { serve } from "./serve.ts";
