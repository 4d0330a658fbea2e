import { None } from "./text.tsx";

const UNITS = [
  ["d", 86_400],
  ["h", 3600],
  ["min", 60],
] as const;

export const number = (value: number) => value.toLocaleString("en-US");

export function duration(seconds: number): string {
  const [unit, size] = UNITS.find(([, length]) => seconds >= length) ?? ["s", 1];
  return `${Math.floor(Math.max(seconds, 0) / size)}\u00a0${unit}`;
}

/** Turns names such as `includeDone` and `dead_runs` into words. */
export const words = (name: string) =>
  name
    .replace(/_|(?=[A-Z])/g, " ")
    .toLowerCase()
    .replace(/^./, (first) => first.toUpperCase());

/** In UTC, to the second unless `exact`. */
export function Time({ of, exact }: { of: string | null; exact?: boolean }) {
  if (of === null) return <None />;
  const text = of.replace("T", " ").replace(exact ? /(\.0+)?Z$/ : /(\.\d+)?Z$/, "");
  return (
    <time datetime={of} title={of}>
      {text}
    </time>
  );
}

export function Ago({ of }: { of: string }) {
  const seconds = (Date.now() - Date.parse(of)) / 1000;
  return (
    <time datetime={of} title={of}>
      {seconds < -1 ? `in ${duration(-seconds)}` : `${duration(seconds)} ago`}
    </time>
  );
}

/** A count that is greyed out at zero, so that the other counts stand out. */
export const Count = ({ of }: { of: number }) => <span class={of === 0 ? "muted" : undefined}>{number(of)}</span>;

const TONES = {
  good: ["done", "applied", "ok", "accepted", "active", "winner"],
  warn: [
    "unordered",
    "other mode",
    "conflict",
    "tied",
    "paused",
    "behind",
    "retrying",
    "silent",
    "rejecting",
    "warning",
    "interrupted",
  ],
  bad: ["dead", "problem", "refused", "no worker", "no database", "stranded runs", "failing", "failed"],
  busy: ["pending", "running", "requested", "checking"],
};

/** One of Hookwell's own states. A vendor's status is never coloured: we do not know which ones are good news. */
export function Badge({ of }: { of: string | null }) {
  const tone = Object.entries(TONES).find(([, states]) => states.includes(of ?? ""))?.[0] ?? "";
  return of === null ? <None /> : <span class={`badge ${tone}`}>{of}</span>;
}
