export { createOperations } from "./create-operations.ts";
export { diagnose } from "./doctor/diagnose.ts";
export { asOperationError, OperationError } from "./operation-error.ts";
export type { BulkChange, Operations } from "./operations.ts";
export * from "./schemas/changes.ts";
export type { BodyView, HeaderList, Page, Paging } from "./schemas/common.ts";
export * from "./schemas/events.ts";
export * from "./schemas/overview.ts";
export * from "./schemas/rejections.ts";
