export { applyReindex } from "./apply.ts";
export { continueReindex } from "./automatic.ts";
export { checkReindex } from "./checks.ts";
export { countKept, readKept, sampleEventIds } from "./kept-events.ts";
export { reindexChange } from "./operation.ts";
export { Readings } from "./readings.ts";
export { scanForReindex } from "./scan.ts";
