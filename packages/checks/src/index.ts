export { consoleLink, type Finding, ok, problem, warning } from "./findings.ts";
export { checkIngest } from "./ingest.ts";
export { checkMissingKeys, findNeededKeys, MISSING_KEY_REMEDY, nameKeyUsers } from "./missing-keys.ts";
export { checkPipeline, judgePipeline, type PipelineFacts, type PipelineOptions, readPipeline } from "./pipeline.ts";
export { checkRefresh } from "./refresh.ts";
export { checkPostgres, checkQueue } from "./servers.ts";
export { counted, duration } from "./words.ts";
export { checkWorkers, DEFAULT_BACKLOG_MS } from "./work.ts";
