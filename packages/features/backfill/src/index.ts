export { backfillChange } from "./operation.ts";
