export { type OpenAdmin, openAdmin } from "./open-admin.ts";
export type * from "./operations/index.ts";
export { diagnose } from "./operations/index.ts";
export { type Admin, type AdminOptions, startAdmin } from "./start-admin.ts";
