export { type Call, callHandler, checkHandlerSecrets } from "./call-handler.ts";
export { exitOnCrash } from "./crash.ts";
export type { RunReport } from "./runner.ts";
export { startWorker, type WorkerOptions } from "./start-worker.ts";
