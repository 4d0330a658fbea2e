export { checkIngest } from "./ingest.ts";
export { checkPipeline, judgePipeline, type PipelineFacts, type PipelineOptions, readPipeline } from "./pipeline.ts";
export { readServerFacts } from "./read-servers.ts";
export { checkPostgres, checkQueue } from "./servers.ts";
export { checkWorkers, DEFAULT_BACKLOG_MS } from "./work.ts";
