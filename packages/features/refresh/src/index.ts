export { checkRefresh } from "./checks.ts";
export { refreshChange } from "./operation.ts";
export { describeRefreshing, REFRESH_RESULTS, refreshStanding } from "./standing.ts";
export { startRefreshing } from "./start-refreshing.ts";
