// All that the command line takes from the operations. scripts/build-definitions.mjs bundles this file apart, without
// the code that runs in admin, so that a command starts without loading the database's libraries.
export { COMMAND_GROUPS, DEFINITIONS, describeFailedRuns, describeFindings } from "@hookwell/admin";
export { ALL_TENANTS_FLAG, describeSummary, EVENT_FILTERS, flagsOf, readRoute, safe } from "@hookwell/operations";
