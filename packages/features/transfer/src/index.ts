export { countForExport, type ExportRange, listForExport, readForExport } from "./read-for-export.ts";
export { findNewEvents, importEvents, raiseAuditTotal } from "./store-imported.ts";
