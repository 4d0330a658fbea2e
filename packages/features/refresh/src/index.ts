export { checkRefresh } from "./checks.ts";
export { refreshChange } from "./operation.ts";
export { describeRefreshing, REFRESH_RESULTS, refreshStanding } from "./standing.ts";
export { refreshLoops } from "./start-refreshing.ts";
