export { checkCatchUp } from "./checks.ts";
export { catchUpLoops, findSchedules, registerSchedules } from "./loops.ts";
export { catchUpChange } from "./operation.ts";
export { catchUpOverview, summarizeCatchUp } from "./overview.ts";
export { type CatchUpStatus, readCatchUps } from "./status.ts";
