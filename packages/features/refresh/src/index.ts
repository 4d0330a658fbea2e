export { checkRefresh } from "./checks.ts";
export { refreshLoops } from "./loops.ts";
export { refreshChange } from "./operation.ts";
export { describeRefreshing, refreshStanding } from "./standing.ts";
