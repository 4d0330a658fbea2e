export type { Outcome } from "@hookwell/intake";
export { createIngestApp } from "./app.ts";
export { fromNodeRequest, headersOf, queryOf, sendAnswer } from "./node-http.ts";
export { startIngest } from "./start-ingest.ts";
