export { type Export, exportEvents } from "./export-events.ts";
export { importLines, type Lines, previewImport } from "./import-events.ts";
export { exportLine } from "./line-format.ts";
export { type ImportPreview, type ImportQuery, importPreview, importQuery } from "./schemas.ts";
