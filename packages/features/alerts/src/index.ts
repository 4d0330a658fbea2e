export { checkAlerts } from "./check-alerts.ts";
export { type Alerts, openAlerts, startAlerts } from "./start-alerts.ts";
export { sendTestAlert } from "./test-alert.ts";
