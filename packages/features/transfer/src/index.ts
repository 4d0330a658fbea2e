export { exportOperation } from "./export-events.ts";
export { importOperation, importPreviewOperation } from "./import-events.ts";
