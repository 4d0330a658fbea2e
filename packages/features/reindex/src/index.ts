export { applyReindex } from "./apply.ts";
export { continueReindex } from "./automatic.ts";
export { countKept, readKept, rereadPage, sampleEventIds } from "./kept-events.ts";
export { Readings } from "./readings.ts";
export { findAbandonedReindexes, findDifferences, scanForReindex } from "./scan.ts";
