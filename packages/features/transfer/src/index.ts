export { exportOperation } from "./export-events.ts";
export { importOperation, importPreviewOperation } from "./import-events.ts";
export { exportLine } from "./line-format.ts";
export { type ImportPreview, type ImportQuery, importPreview, importQuery } from "./schemas.ts";
