import type { Alert } from "../alert.ts";

export interface Destination {
  /** As in the config. */
  name: "slack" | "pagerDuty" | "webhook";
  url: URL;
  /** The status with which this vendor says that sending the same message again is of no use. */
  finalStatus?: number;
  format(alert: Alert): { body: string; headers?: Record<string, string> };
}
