import { type Change, canFinish, hasEnded, type OperationError } from "@hookwell/operations";
import type { AdminContext } from "../../env.ts";
import { WORDINGS } from "../../operations/list.ts";
import { Counts } from "../parts/confirm.tsx";
import { tryInput } from "../parts/fields.tsx";
import { Badge, number, Time, words } from "../parts/format.tsx";
import { Facts, Heading, Nothing, Notice, Pager, Panel, Table } from "../parts/layout.tsx";
import { filled } from "../parts/links.ts";
import { Post, page, redirect } from "../parts/page.tsx";
import { Sentence, Text } from "../parts/text.tsx";

const Request = ({ of }: { of: Change["request"] }) => (
  <>
    {Object.entries(of).map(([name, value]) => (
      <div>
        <span class="muted">{words(name)}</span> <Text of={String(value)} max={32} mono />
      </div>
    ))}
  </>
);

const Actor = ({ of }: { of: Change["actor"] }) =>
  of === null ? <span class="muted">Not recorded</span> : <Text of={of} />;

export async function auditPage(c: AdminContext) {
  const query = filled(c.req.query());
  const { items, next } = await c.var.operations.listChanges(query);
  const isBusy = items.some(({ state }) => state === "running");
  return page(
    c,
    { title: "Audit", section: "audit", refreshSeconds: isBusy ? 2 : undefined },
    <>
      <Heading title="Audit" below="Who changed or read what, through the console, the command line or the API." />
      <div class="panel">
        {items.length === 0 ? (
          <Nothing>Nothing has been changed yet.</Nothing>
        ) : (
          <Table
            rows={items}
            rowId={({ id }) => `change-${id}`}
            columns={[
              [
                "Change",
                ({ id, action, state, summary, notes }) => (
                  <>
                    <a href={`audit/${id}`}>{words(action)}</a>
                    <div class="muted">
                      <Sentence of={state === "done" ? summary : [summary, ...notes].join(" ")} />
                    </div>
                  </>
                ),
                "wide",
              ],
              ["Who", ({ actor }) => <Actor of={actor} />],
              ["Request", ({ request }) => <Request of={request} />],
              ["State", ({ state }) => <Badge of={state} />],
              ["Started (UTC)", ({ startedAt }) => <Time of={startedAt} />, "number"],
            ]}
          />
        )}
      </div>
      <Pager path="audit" query={query} next={next} />
    </>,
  );
}

// An interrupted change may be finished by another operator, or by an ingest that starts.
const REFRESH_SECONDS = { running: 1, interrupted: 5, done: undefined, failed: undefined };

/** Shows a change's progress, and afterwards its result. */
export async function recordPage(c: AdminContext, id: string, mistake?: OperationError) {
  const change = await c.var.operations.getChange({ id });
  const { action, state, done, total } = change;
  // A catch-up or a backfill may find more than its preview counted, and then its total is unknown.
  const isPastTotal = done > total;
  const wording = WORDINGS.get(action);
  const title = (state === "done" && wording?.receiptTitle) || words(action);
  const request = Object.entries(change.request).map(([name, value]) => [
    words(name),
    <Text of={String(value)} mono />,
  ]);
  return page(
    c,
    {
      title,
      section: "audit",
      status: mistake?.httpStatus,
      refreshSeconds: mistake ? undefined : REFRESH_SECONDS[state],
    },
    <>
      <Heading
        above={
          <>
            <a href="audit">Audit</a> / change {id}
          </>
        }
        title={
          <>
            {title} <Badge of={state} />
          </>
        }
      >
        {"handler" in change.request && (
          <a class="button" href="handlers">
            Watch the handlers
          </a>
        )}
      </Heading>
      <div class="panel stack">
        <h2 class="lead" aria-live="polite">
          <Sentence of={change.summary} />
        </h2>
        {!hasEnded(change) && (
          <label>
            {number(done)} {isPastTotal ? "so far" : `of ${number(total)}`}
            <progress value={isPastTotal ? undefined : done} max={Math.max(total, 1)} />
          </label>
        )}
        <Counts of={change.counts} />
        {change.notes.map((note) => (
          <Notice of={note} tone={state === "failed" ? "bad" : "warn"} />
        ))}
        {mistake && <Notice of={mistake.message} tone="bad" />}
        {state === "interrupted" && !mistake && canFinish(wording) && (
          <Post action={`audit/${id}/finish`} class="actions">
            <button type="submit" class="primary">
              Finish it
            </button>
            <span class="muted">It stopped part of the way. Finishing it repeats nothing.</span>
          </Post>
        )}
      </div>
      <Panel title="Request">
        <div class="stack">
          <Facts
            of={{
              Who: <Actor of={change.actor} />,
              ...Object.fromEntries(request),
              "Started (UTC)": <Time of={change.startedAt} />,
              "Ended (UTC)": <Time of={change.endedAt} />,
            }}
          />
        </div>
      </Panel>
    </>,
  );
}

export async function finishChange(c: AdminContext, id: string) {
  const { mistake } = await tryInput(c.var.operations.finishChange({ id }));
  return mistake ? recordPage(c, id, mistake) : redirect(c, `audit/${id}`);
}
