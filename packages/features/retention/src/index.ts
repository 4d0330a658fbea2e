export { pruneIntervalMs, pruningLoop } from "./pruner.ts";
export { recordRetentions } from "./retentions.ts";
