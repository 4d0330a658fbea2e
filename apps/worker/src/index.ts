export { type Drainer, openDrainer } from "./drain/open-drainer.ts";
export type { OtherDuties } from "./drain/work.ts";
export { exitOnWorkerCrash } from "./exit-on-crash.ts";
export { type Call, callBatchHandler, callHandler, checkHandlerSecrets } from "./run/call-handler.ts";
export type { RunReport } from "./run/outcomes.ts";
export { startWorker } from "./start-worker.ts";
