export { checkCatchUp } from "./checks.ts";
export { catchUpChange } from "./operation.ts";
export { catchUpOverview, summarizeCatchUp } from "./overview.ts";
export { catchUpLoops, findSchedules, registerSchedules } from "./start-catching-up.ts";
export { type CatchUpStatus, readCatchUps } from "./status.ts";
