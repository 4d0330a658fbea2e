import type { AdminContext } from "../../env.ts";
import type { HandlerSummary, Operations } from "../../operations/index.ts";
import { Confirm } from "../parts/confirm.tsx";
import { Heading, Nothing } from "../parts/layout.tsx";
import { filled, link } from "../parts/links.ts";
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

export async function handlersPage(c: AdminContext, operations: Operations) {
  const handlers = await operations.listHandlers();
  return page(
    c,
    { title: "Handlers", section: "handlers", refreshSeconds: 5 },
    <>
      <Heading title="Handlers" below="A paused handler keeps its runs, and spends no attempts, until it is resumed." />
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
  await operations[action]({ handler });
  return redirect(c, "handlers");
}

export async function retirePage(c: AdminContext, operations: Operations) {
  const { handler = "" } = filled(c.req.query());
  const preview = await operations.retire.preview({ handler });
  return page(
    c,
    { title: "Retire a handler", section: "handlers" },
    <>
      <Heading
        above={<a href="handlers">Handlers</a>}
        title={`Retire ${handler}`}
        below="For a handler that has left the config. New events then get no run of it."
      />
      <Confirm preview={preview} action="handlers/retire" fields={{ handler }} verb="Retire" danger always />
    </>,
  );
}

export async function startRetiring(c: AdminContext, operations: Operations) {
  const { handler = "" } = filled(await c.req.parseBody());
  return redirect(c, `audit/${(await operations.retire.start({ handler })).id}`);
}
