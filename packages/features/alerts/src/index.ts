export { checkAlerts } from "./checks.ts";
export { type Alerts, openAlerts, startAlerts } from "./start-alerts.ts";
export { sendTestAlert } from "./test-alert.ts";
