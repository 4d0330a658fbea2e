import type { AdminContext } from "../../env.ts";
import type { HandlerSummary, OperationError, Operations } from "../../operations/index.ts";
import { confirmChange, findOutcome, type Outcome, Review } from "../parts/confirm.tsx";
import { tryInput } from "../parts/fields.tsx";
import { Heading, Nothing, Notice } from "../parts/layout.tsx";
import { type Fields, filled, link } from "../parts/links.ts";
import { Post, page, redirect } from "../parts/page.tsx";
import { HandlerTable } from "../parts/tables.tsx";

function actions({ name: handler, paused }: HandlerSummary) {
  const toggle = paused ? "Resume" : "Pause";
  return (
    <div class="actions">
      <Post action={`handlers/${toggle.toLowerCase()}`} fields={{ handler }}>
        <button type="submit" class={paused ? "toggle primary" : "toggle"} aria-label={`${toggle} ${handler}`}>
          {toggle}
        </button>
      </Post>
      {["Replay", "Cancel", "Retire"].map((verb) => (
        <a
          class="button quiet"
          href={link(`handlers/${verb.toLowerCase()}`, { handler })}
          aria-label={`${verb} ${handler}`}
        >
          {verb}…
        </a>
      ))}
    </div>
  );
}

export async function handlersPage(c: AdminContext, operations: Operations, mistake?: OperationError) {
  const handlers = await operations.listHandlers();
  return page(
    c,
    { title: "Handlers", section: "handlers", status: mistake?.status, refreshSeconds: mistake ? undefined : 5 },
    <>
      <Heading title="Handlers" below="A paused handler keeps its runs, and spends no attempts, until it is resumed." />
      {mistake && <Notice of={mistake.message} tone="bad" />}
      <div class="panel">
        {handlers.length > 0 ? (
          <HandlerTable handlers={handlers} actions={actions} />
        ) : (
          <Nothing>None yet. A handler appears when a worker first starts with it.</Nothing>
        )}
      </div>
    </>,
  );
}

export async function setPaused(c: AdminContext, operations: Operations, action: "pause" | "resume") {
  const { handler = "" } = filled(await c.req.parseBody());
  const { mistake } = await tryInput(operations[action]({ handler }));
  return mistake ? handlersPage(c, operations, mistake) : redirect(c, "handlers");
}

function showRetire(c: AdminContext, { handler = "" }: Fields, outcome: Outcome) {
  return page(
    c,
    { title: "Retire a handler", section: "handlers", status: outcome.mistake?.status },
    <>
      <Heading
        above={<a href="handlers">Handlers</a>}
        title={`Retire ${handler}`}
        below="For a handler that has left the config. New events then get no run of it."
      />
      <Review of={outcome} action="handlers/retire" fields={{ handler }} verb="Retire" danger always />
    </>,
  );
}

export async function retirePage(c: AdminContext, operations: Operations) {
  const { handler = "" } = filled(c.req.query());
  const count = () => operations.retire.preview({ handler });
  return showRetire(c, { handler }, await findOutcome(c, operations, "retire", count));
}

export const startRetiring = (c: AdminContext, operations: Operations) =>
  confirmChange(
    c,
    operations.retire,
    ({ handler = "" }) => ({ handler }),
    (fields, outcome) => showRetire(c, fields, outcome),
  );
