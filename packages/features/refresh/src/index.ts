export { checkRefresh } from "./checks.ts";
export { readRefreshStanding, requestRefresh } from "./planned-checks.ts";
export { startRefreshing } from "./start-refreshing.ts";
