import type { Finding } from "../schemas/overview.ts";

export const ok = (check: string, detail: string): Finding => ({ check, level: "ok", detail, remedy: null });

/** Worth a look, though nothing is being lost or held up. */
export const warning = (check: string, detail: string, remedy: string): Finding => ({
  check,
  level: "warning",
  detail,
  remedy,
});

export const problem = (check: string, detail: string, remedy: string): Finding => ({
  check,
  level: "problem",
  detail,
  remedy,
});
