import { duration } from "@hookwell/core";
import type { Alert } from "../alert.ts";

/** Far below the limits of Slack (3,000 for a section, after escaping) and PagerDuty (1,024 for a summary). */
const MAX_TITLE_LENGTH = 150;
const MAX_SENTENCES_LENGTH = 500;

const PREFIXES: Record<Alert["type"], string> = { started: "", resolved: "Resolved: ", test: "" };

/** One line, with no control character that could reorder or hide text. */
function plain(text: string, maxLength: number): string {
  const characters = [...text.replace(/[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]+/gu, " ").trim()];
  return characters.length > maxLength ? `${characters.slice(0, maxLength - 1).join("")}…` : characters.join("");
}

export interface Wording {
  title: string;
  detail: string;
  /** Null once there is nothing left to do. */
  remedy: string | null;
  /** Null without `consoleUrl`. */
  url: string | null;
}

/** What every destination says, as plain text. */
export function word(alert: Alert, consoleUrl: string | undefined): Wording {
  const { type, title, detail, remedy, link, startedAtMs, atMs } = alert;
  const isOver = type === "resolved";
  const ending = `This started ${duration((atMs - startedAtMs) / 1000)} earlier, and is over.`;
  return {
    title: plain(PREFIXES[type] + title, MAX_TITLE_LENGTH),
    detail: isOver ? ending : plain(detail, MAX_SENTENCES_LENGTH),
    remedy: isOver ? null : plain(remedy, MAX_SENTENCES_LENGTH),
    url: consoleUrl ? new URL(link ?? "doctor", consoleUrl.replace(/\/*$/, "/")).href : null,
  };
}
