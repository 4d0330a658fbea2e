export { checkCatchUp } from "./checks.ts";
export { catchUpChange } from "./operation.ts";
export { catchUpOverview, summarizeCatchUp } from "./overview.ts";
export { findSchedules, registerSchedules, startCatchingUp } from "./start-catching-up.ts";
export { type CatchUpStatus, readCatchUps } from "./status.ts";
