import type { AdminContext } from "../../env.ts";
import type { Change, Operations } from "../../operations/index.ts";
import { Counts } from "../parts/confirm.tsx";
import { Badge, number, Time, words } from "../parts/format.tsx";
import { Facts, Heading, Nothing, Notice, Pager, Panel, Table } from "../parts/layout.tsx";
import { filled } from "../parts/links.ts";
import { page } from "../parts/page.tsx";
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

export async function auditPage(c: AdminContext, operations: Operations) {
  const query = filled(c.req.query());
  const { items, next } = await operations.listChanges(query);
  const isBusy = items.some(({ state }) => state === "running");
  return page(
    c,
    { title: "Audit", section: "audit", refreshSeconds: isBusy ? 2 : undefined },
    <>
      <Heading title="Audit" below="Every change made through the console, the command line or the API." />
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
                ({ id, action, summary }) => (
                  <>
                    <a href={`audit/${id}`}>{words(action)}</a>
                    <div class="muted">
                      <Sentence of={summary} />
                    </div>
                  </>
                ),
                "wide",
              ],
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

/** A change's progress, and afterwards its receipt. */
export async function changePage(c: AdminContext, operations: Operations, id: string) {
  const change = await operations.getChange(id);
  const { action, state, done, total } = change;
  const title = action === "erase" && state === "done" ? "Erasure receipt" : words(action);
  const request = Object.entries(change.request).map(([name, value]) => [
    words(name),
    <Text of={String(value)} mono />,
  ]);
  return page(
    c,
    { title, section: "audit", refreshSeconds: state === "running" ? 1 : undefined },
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
        {state !== "done" && (
          <label>
            {number(done)} of {number(total)}
            <progress value={done} max={Math.max(total, done, 1)} />
          </label>
        )}
        <Counts of={change.counts} />
        {state === "interrupted" && (
          <Notice of="It stopped part of the way. Ask for the same change again to finish it." />
        )}
        {change.notes.map((note) => (
          <Notice of={note} />
        ))}
      </div>
      <Panel title="Request">
        <div class="stack">
          <Facts
            of={{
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
