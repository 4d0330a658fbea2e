// What a list says about itself, so that it is never silently partial or different for the next reader.
import { counted } from "@hookwell/core";
import { hasAge, type OperationError, periodAsOf } from "@hookwell/operations";
import type { PropsWithChildren } from "hono/jsx";
import type { Total } from "../../queries/count-events.ts";
import { number, Time } from "./format.tsx";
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

/** What is wrong with a list's filters: a mistake, names that are not filters, and values that are unknown. */
export const FilterNotices = (props: { mistake?: OperationError; ignored: string[]; hints?: string[] }) => (
  <>
    {props.mistake && <Notice of={props.mistake.message} tone="bad" />}
    {props.ignored.length > 0 && (
      <Notice of={`This list has no filter named ${props.ignored.join(" or ")}, so that was ignored.`} />
    )}
    {props.hints?.map((hint) => (
      <Notice of={hint} />
    ))}
  </>
);

export const FilterForm = ({ path, query, children }: PropsWithChildren<{ path: string; query: Fields }>) => (
  <form action={path} class="panel filters" aria-label="Filters">
    {children}
    <div class="actions">
      <button type="submit" class="primary">
        Filter
      </button>
      {Object.keys(query).length > 0 && (
        <a class="button quiet" href={path}>
          Clear
        </a>
      )}
    </div>
  </form>
);

export const totalFigure = ({ count, exact }: Total) =>
  exact ? number(count) : count > 0 ? `${number(count)}+` : "Unknown";

export function totalText({ count, exact }: Total, noun: string): string {
  if (exact) return counted(count, noun);
  return count > 0 ? `More than ${counted(count, noun)}` : `Counting the ${noun}s took too long`;
}

/**
 * The address of a list that has an age also has `asOf`, the moment when it was filtered. So its pages, and a link that
 * is shared, cover one period. The form leaves `asOf` out, so filtering again counts from the present.
 */
export function addressWithMoment(path: string, given: Fields): string | undefined {
  const fields = filled(given);
  return hasAge(fields) && !fields.asOf ? link(path, { ...fields, asOf: new Date().toISOString() }) : undefined;
}

/** Reads a list, with fixed times in place of the address's ages. Returns those `filters` with it. */
export async function readAsOf<List>({ asOf, ...typed }: Fields, read: (filters: Fields) => Promise<List>) {
  const filters: Fields = { ...typed, ...periodAsOf({ ...typed, asOf }) };
  return { ...(await read(filters)), filters };
}

/** Below a list's title. A list with a fixed end offers the way to what has arrived since. */
export const ListSummary = ({ text, path, filters }: { text: string; path: string; filters: Fields }) => (
  <>
    <span id="total">{text}</span>
    {filters.since && (
      <>
        {" "}
        from <Time of={filters.since} />
      </>
    )}
    {filters.until && (
      <>
        {" "}
        until <Time of={filters.until} />
      </>
    )}
    {(filters.since || filters.until) && " UTC"}.{" "}
    {filters.until && <a href={link(path, { ...filters, until: undefined, cursor: undefined })}>Include newer ones</a>}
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
