export type Severity = "critical" | "error" | "warning" | "info";

/** A problem that a check has found. Its text comes from doctor's findings, which quote no payload, error or secret. */
export interface Condition {
  code: string;
  /** The source or handler that it concerns, if any. */
  about: string | null;
  severity: Severity;
  title: string;
  detail: string;
  remedy: string;
  /** A console page, relative to the console's root. */
  link: string | null;
  /** How long it must last before anyone is told. */
  confirmMs: number;
}

/** One message: that a condition has started or ended, or a test. */
export interface Alert extends Condition {
  /** The same for every retry of the message. */
  id: string;
  type: "started" | "resolved" | "test";
  /** The same for a condition's start and its end, and different in each deployment. */
  incidentKey: string;
  startedAtMs: number;
  atMs: number;
}

export const keyOf = ({ code, about }: Pick<Condition, "code" | "about">) => (about ? `${code}/${about}` : code);
