export { checkAlerts } from "./checks.ts";
export { type Alerts, CHECK_EVERY_MS, type OpenAlerts, openAlerts, startAlerts } from "./start-alerts.ts";
export { sendTestAlert } from "./test-alert.ts";
