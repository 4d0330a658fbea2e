export { applyReindex } from "./apply-corrections.ts";
export { checkReindex } from "./checks.ts";
export { countKept, readKept, sampleEventIds } from "./kept-events.ts";
export { reindexChange } from "./operation.ts";
export { Readings } from "./readings.ts";
export { removeFromQueue } from "./reindex-queue.ts";
export type { KeptEvent } from "./rules/reread.ts";
export { scanForReindex } from "./scan-events.ts";
export { continueReindex } from "./worker-reindex.ts";
