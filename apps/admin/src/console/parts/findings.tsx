import { counted } from "@hookwell/core";
import type { Finding } from "../../operations/schemas/overview.ts";
import { Badge } from "./format.tsx";
import { mayOpen } from "./role.tsx";
import { Sentence } from "./text.tsx";

const WORST_FIRST = ["problem", "warning", "ok"];

const byLevel = (findings: Finding[]) => WORST_FIRST.map((level) => findings.filter((one) => one.level === level));

export function verdictOf(findings: Finding[]): string {
  const [problems = 0, warnings = 0] = byLevel(findings).map(({ length }) => length);
  if (problems + warnings === 0) return "All is well.";
  return `${counted(problems, "problem")}, ${counted(warnings, "warning")}.`;
}

/** By the start of a link. The first that fits is used. */
const DESTINATIONS = {
  "handlers/dead": "See the errors",
  "handlers/replay": "Replay…",
  "handlers/retry": "Retry now…",
  "handler?": "See the errors",
  handlers: "Open handlers",
  events: "List the events",
  "rejections/retry": "Retry…",
  "rejections/": "See why",
  rejections: "List the rejections",
  reindex: "Reindex…",
  queues: "Open Bull Board",
  doctor: "Open doctor",
  "./#source": "See the sources",
};

const describeLink = (href: string) =>
  Object.entries(DESTINATIONS).find(([start]) => href.startsWith(start))?.[1] ?? "Open";

/** `fallback` is the link of a finding that has none for this user, such as one that is fixed outside the console. */
export const FindingRows = ({ of, fallback }: { of: Finding[]; fallback?: string }) => (
  <ul class="rows findings">
    {byLevel(of)
      .flat()
      .map(({ check, code, level, detail, remedy, link }) => {
        const href = link && mayOpen(link) ? link : fallback;
        return (
          <li data-code={code}>
            <div>
              <Badge of={level} />
            </div>
            <b>{check}</b>
            <div class="what">
              <p class={remedy ? undefined : "muted"}>
                <Sentence of={detail} />
              </p>
              {remedy && (
                <p class="remedy">
                  <Sentence of={remedy} />
                </p>
              )}
            </div>
            {href && (
              <a class="button" href={href}>
                {describeLink(href)}
              </a>
            )}
          </li>
        );
      })}
  </ul>
);

export const Findings = ({ of }: { of: Finding[] }) => (
  <div class="panel">
    <FindingRows of={of} />
  </div>
);
