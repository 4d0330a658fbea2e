export { CatchUpError } from "./catch-up-error.ts";
export { type CatchUpJob, listPage, storeMissing } from "./catch-up-page.ts";
export { checkCatchUp } from "./checks.ts";
export { type CatchUpPeriod, limitStart } from "./period.ts";
export { findSchedules, registerSchedules, startCatchingUp } from "./start-catching-up.ts";
export { type CatchUpStatus, readCatchUps } from "./status.ts";
