export type { Outcome } from "./accept.ts";
export { type Ingest, type IngestOptions, startIngest } from "./start-ingest.ts";
