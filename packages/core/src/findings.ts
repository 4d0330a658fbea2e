// A finding is the result of one check. Doctor, the overview and alerts all show findings, and an alert leaves the
// deployment. So no finding may quote a payload, a secret or a handler's error message.

export interface Finding {
  /** The heading that it is listed under. */
  check: string;
  /** What was found. It stays the same when the wording changes. With `about`, it identifies one problem over time. */
  code: string;
  level: "ok" | "warning" | "problem";
  /** The source or handler that it concerns, if any. */
  about: string | null;
  detail: string;
  remedy: string | null;
  /** The console page to open next, relative to the console's root. */
  link: string | null;
  /** How many events, runs or deliveries it concerns. */
  count?: number;
}

type Identity = Pick<Finding, "code"> & Partial<Pick<Finding, "about" | "link" | "count">>;

export function ok(check: string, detail: string): Finding {
  return { check, code: "ok", level: "ok", about: null, detail, remedy: null, link: null };
}

/**
 * Worth a look, though the pipeline still works.
 *
 * @example
 * warning("handlers", "mail is paused.", "Resume it.", { code: "handler_paused", about: "mail", link: "handlers" });
 */
export function warning(check: string, detail: string, remedy: string, identity: Identity): Finding {
  const { code, about = null, link = null, ...rest } = identity;
  return { check, code, level: "warning", about, detail, remedy, link, ...rest };
}

/** Events are being refused, delayed or put at risk. Doctor exits with 1. */
export function problem(check: string, detail: string, remedy: string, identity: Identity): Finding {
  return { ...warning(check, detail, remedy, identity), level: "problem" };
}

/** @example consoleLink("events", { source: "kyc" }) // "events?source=kyc" */
export const consoleLink = (path: string, query: Record<string, string>) => `${path}?${new URLSearchParams(query)}`;
