export { checkHandler, type HandlerFacts, readHandlerFacts } from "./handlers.ts";
export { addFindingsGauge } from "./metrics.ts";
export { checkOptionsOf } from "./options.ts";
export { type PipelineFacts, readPipeline } from "./pipeline.ts";
export { readServerFacts } from "./read-servers.ts";
export { checkRejections } from "./rejections.ts";
export { checkRunning, runChecks } from "./run-checks.ts";
export { checkPostgres, checkQueue } from "./servers.ts";
export { checkTenantSilence } from "./silence.ts";
