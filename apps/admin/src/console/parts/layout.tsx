import type { Child, PropsWithChildren } from "hono/jsx";
import { type Fields, link } from "./links.ts";
import { Sentence } from "./text.tsx";

/** A page's title, with its actions as children. */
export const Heading = (props: PropsWithChildren<{ title: Child; above?: Child; below?: Child }>) => (
  <header class="heading">
    <div>
      {props.above && <div class="muted">{props.above}</div>}
      <h1>{props.title}</h1>
      {props.below && <p class="muted">{props.below}</p>}
    </div>
    <div class="actions">{props.children}</div>
  </header>
);

/** `id` lets a refresh tell it from a panel that has appeared above it. */
export const Panel = (props: PropsWithChildren<{ title: string; aside?: Child }>) => (
  <section class="panel" id={props.title.toLowerCase().replaceAll(" ", "-")}>
    <header>
      <h2>{props.title}</h2>
      {props.aside && <div class="muted">{props.aside}</div>}
    </header>
    {props.children}
  </section>
);

export const Facts = ({ of, class: kind = "facts" }: { of: Record<string, Child>; class?: string }) => (
  <dl class={kind}>
    {Object.entries(of)
      .filter(([, value]) => value !== undefined && value !== null)
      .map(([name, value]) => (
        <div>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
  </dl>
);

export const Notice = ({ of, tone = "warn" }: { of: string; tone?: "warn" | "bad" | "good" }) => (
  <p class={`notice ${tone}`} role={tone === "bad" ? "alert" : undefined}>
    <Sentence of={of} />
  </p>
);

export const Nothing = ({ children }: PropsWithChildren) => <p class="nothing">{children}</p>;

/** On a phone a row becomes a card, in which `wide` and `end` cells take a line each. */
export type Column<Row> = [name: string, cell: (row: Row) => Child, kind?: "number" | "wide" | "end"];

export function Table<Row>(props: { rows: Row[]; columns: Column<Row>[]; rowId?: (row: Row) => string }) {
  return (
    <table>
      <thead>
        <tr>
          {props.columns.map(([name, , kind]) => (
            <th scope="col" class={kind}>
              {kind === "end" ? <span class="unseen">{name}</span> : name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {props.rows.map((row) => (
          <tr id={props.rowId?.(row)}>
            {props.columns.map(([name, cell, kind]) => (
              <td class={kind} data-label={name}>
                {cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Pager({ path, query, next }: { path: string; query: Fields; next: string | null }) {
  if (!query.cursor && !next) return null;
  return (
    <nav class="actions pager" aria-label="Pages">
      {query.cursor && (
        <a class="button" href={link(path, { ...query, cursor: undefined })}>
          Newest
        </a>
      )}
      {next && (
        <a class="button" rel="next" href={link(path, { ...query, cursor: next })}>
          Older
        </a>
      )}
    </nav>
  );
}
