export { createPruner, pruneIntervalMs } from "./pruner.ts";
export { recordRetentions } from "./retentions.ts";
