// The step between a form and a change. A page shows a preview, and its button confirms that preview by its id. The id
// is also in the page's address once it is confirmed, so Back and reload show the change instead of offering it again.
import type { Change, OperationError, Preview, SavedPreview } from "@hookwell/operations";
import type { AdminContext } from "../../env.ts";
import { tryInput } from "./fields.tsx";
import { Badge, number, Time, words } from "./format.tsx";
import { Facts, Notice } from "./layout.tsx";
import { type Fields, filled } from "./links.ts";
import { Post, redirect } from "./page.tsx";
import { Sentence, Text } from "./text.tsx";

export function Counts({ of }: { of: Record<string, number> }) {
  const counts = Object.entries(of).map(([kind, count]) => [words(kind), number(count)]);
  return counts.length > 0 ? <Facts class="facts figures" of={Object.fromEntries(counts)} /> : null;
}

/**
 * Counts are named for a finished change, such as "cancelled". In a preview that must not read as done already.
 * The exception is the vendor's list, which a preview has read.
 */
const planned = (counts: Preview["counts"]) =>
  Object.fromEntries(
    Object.entries(counts).map(([kind, count]) => [
      kind.endsWith("ed") && kind !== "listed" ? `to be ${kind}` : kind,
      count,
    ]),
  );

function Breakdown({ of }: { of: Preview["breakdown"] }) {
  const lists = [...new Set(of.map(({ by }) => by))].map((by) => [
    `By ${by}`,
    of
      .filter((group) => group.by === by)
      .map(({ name, count }) => (
        <div>
          <b>{number(count)}</b> <Text of={name} max={60} />
        </div>
      )),
  ]);
  return lists.length > 0 ? <Facts class="facts breakdown" of={Object.fromEntries(lists)} /> : null;
}

function Examples({ of }: { of: Preview["examples"] }) {
  const lines = of.map(({ text, eventId, rejectionId, receivedAt }) => (
    <div>
      {eventId && <a href={`events/${eventId}`}>Event {eventId}</a>}
      {rejectionId && <a href={`rejections/${rejectionId}`}>Rejection {rejectionId}</a>} <Text of={text} mono />{" "}
      {receivedAt && (
        <span class="muted">
          <Time of={receivedAt} />
        </span>
      )}
    </div>
  ));
  return lines.length > 0 ? <Facts class="facts examples" of={{ "For example": lines }} /> : null;
}

export interface ConfirmWording {
  verb: string;
  danger?: boolean;
  /** For a change that has an effect even if its count is 0. */
  always?: boolean;
}

interface ConfirmProps extends ConfirmWording {
  action: string;
  /** What was counted, whatever has been typed into the page since. */
  fields?: object;
}

const Confirm = ({ preview, action, fields, verb, danger, always }: ConfirmProps & { preview: Preview }) => (
  <Post action={action} fields={{ ...fields, preview: preview.id }} id="confirm" class="panel stack">
    <h2 class="lead">
      <Sentence of={preview.summary} />
    </h2>
    <Counts of={planned(preview.counts)} />
    <Breakdown of={preview.breakdown} />
    <Examples of={preview.examples} />
    {preview.notes.map((note) => (
      <Notice of={note} />
    ))}
    {(always || preview.count > 0) && (
      <div class="actions">
        <button type="submit" class={danger ? "danger" : "primary"} data-preview={preview.id}>
          {verb}
        </button>
        <span class="muted">Nothing has changed yet.</span>
      </div>
    )}
  </Post>
);

const Confirmed = ({ change }: { change: Change }) => (
  <div class="panel stack" id="confirm">
    <h2 class="lead">
      Already confirmed, as <a href={`audit/${change.id}`}>change {change.id}</a> <Badge of={change.state} />
    </h2>
    <p>
      <Sentence of={change.summary} />
    </p>
  </div>
);

/** What a page shows below its form: a preview, the change that a preview became, a mistake, or nothing yet. */
export interface Outcome {
  preview?: Preview;
  change?: Change;
  mistake?: OperationError;
}

/** A change, as `Operations` has it. */
export interface BulkChange<Request> {
  preview(request: Request): Promise<Preview>;
  start(request: NoInfer<Request> | { preview: string }): Promise<Change>;
  saved(id: string): Promise<SavedPreview>;
}

/** Reads the preview that the address names. If it names none, makes one of `request`, if there is one. */
export async function findOutcome<Request>(c: AdminContext, change: BulkChange<Request>, request?: Request) {
  const id = c.req.query("preview");
  const find = async (): Promise<Outcome> =>
    id ? change.saved(id) : { preview: request ? await change.preview(request) : undefined };
  const { result, mistake } = await tryInput(find());
  return { ...result, mistake };
}

/** Submits a form for its preview. Once a preview is shown, the button that confirms it is the primary one. */
export const PreviewButton = ({ of: { preview }, label }: { of: Outcome; label: string }) => (
  <button type="submit" class={preview ? undefined : "primary"}>
    {label}
  </button>
);

export const Review = ({ of: { preview, change, mistake }, ...props }: ConfirmProps & { of: Outcome }) => (
  <>
    {mistake && <Notice of={mistake.message} tone="bad" />}
    {change && <Confirmed change={change} />}
    {preview && <Confirm preview={preview} {...props} />}
  </>
);

/** Handles the posted form of a `Review`. It goes on to the change's page, or shows the form again with the mistake. */
export async function confirmChange<Request>(
  c: AdminContext,
  operation: BulkChange<Request>,
  requestOf: (fields: Fields) => Request,
  showAgain: (c: AdminContext, fields: Fields, outcome: Outcome) => Response | Promise<Response>,
) {
  const { preview, ...fields } = filled(await c.req.parseBody());
  const { result, mistake } = await tryInput(operation.start(preview ? { preview } : requestOf(fields)));
  return result ? redirect(c, `audit/${result.id}`) : showAgain(c, fields, { mistake });
}
