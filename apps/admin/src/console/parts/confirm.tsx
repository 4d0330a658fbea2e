import type { Preview } from "../../operations/index.ts";
import { number, words } from "./format.tsx";
import { Facts, Notice } from "./layout.tsx";
import { Post } from "./page.tsx";
import { Sentence } from "./text.tsx";

export function Counts({ of }: { of: Record<string, number> }) {
  const counts = Object.entries(of).map(([kind, count]) => [words(kind), number(count)]);
  return counts.length > 0 ? <Facts class="facts figures" of={Object.fromEntries(counts)} /> : null;
}

interface ConfirmProps {
  preview: Preview;
  action: string;
  /** Exactly what was counted, whatever has been typed into the page since. */
  fields: object;
  verb: string;
  danger?: boolean;
  /** For a change that does something even where it counts nothing. */
  always?: boolean;
}

/** The count that comes before every change to many things. */
export const Confirm = ({ preview, action, fields, verb, danger, always }: ConfirmProps) => (
  <Post action={action} fields={fields} id="confirm" class="panel stack">
    <h2 class="lead">
      <Sentence of={preview.summary} />
    </h2>
    <Counts of={preview.counts} />
    {preview.notes.map((note) => (
      <Notice of={note} />
    ))}
    {(always || preview.count > 0) && (
      <div class="actions">
        <button type="submit" class={danger ? "danger" : "primary"}>
          {verb}
        </button>
        <span class="muted">Nothing has changed yet.</span>
      </div>
    )}
  </Post>
);
