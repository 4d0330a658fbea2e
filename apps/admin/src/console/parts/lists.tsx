// What a list says about itself, so that it is never silently partial or different for the next reader.
import { counted } from "@hookwell/core";
import type { Total } from "../../queries/count-events.ts";
import { number } from "./format.tsx";
import { Notice } from "./layout.tsx";
import { type Fields, filled, link } from "./links.ts";

/** Splits an address's query into the filters that a list has, and the names of those that it does not have. */
export function readQuery(given: Fields, known: object): { query: Fields; ignored: string[] } {
  const fields = Object.entries(filled(given));
  return {
    query: Object.fromEntries(fields.filter(([name]) => Object.hasOwn(known, name))),
    ignored: fields.map(([name]) => name).filter((name) => !Object.hasOwn(known, name)),
  };
}

export const Ignored = ({ names }: { names: string[] }) =>
  names.length > 0 ? <Notice of={`This list has no filter named ${names.join(" or ")}, so that was ignored.`} /> : null;

export const totalFigure = ({ count, exact }: Total) =>
  exact ? number(count) : count > 0 ? `${number(count)}+` : "Many";

export function totalText({ count, exact }: Total, noun: string): string {
  if (exact) return counted(count, noun);
  return count > 0 ? `More than ${counted(count, noun)}` : `Too many ${noun}s to count quickly`;
}

/** Below a list's title. A list with a fixed end offers the way to what has arrived since. */
export const ListSummary = ({ text, path, query }: { text: string; path: string; query: Fields }) => (
  <>
    <span id="total">{text}</span>.{" "}
    {query.until && <a href={link(path, { ...query, until: undefined, cursor: undefined })}>Include newer ones</a>}
  </>
);

export const AwaitingDispatch = ({ count }: { count: number | undefined }) =>
  count ? (
    <p class="notice warn" id="awaiting-dispatch">
      <b>
        {counted(count, "event")} {count === 1 ? "awaits" : "await"} dispatch,
      </b>{" "}
      so this page may be incomplete or out of date. An event has no entity, subject or run until a worker dispatches
      it. <a href="doctor">Ask doctor why</a>
    </p>
  ) : null;
