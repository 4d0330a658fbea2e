export { type OpenAdmin, openAdmin } from "./open-admin.ts";
export { describeFindings, diagnose } from "./operations/doctor/diagnose.ts";
export { describeFailedRuns } from "./operations/error-groups.ts";
export { COMMAND_GROUPS, DEFINITIONS } from "./operations/list.ts";
export { startAdmin } from "./start-admin.ts";
