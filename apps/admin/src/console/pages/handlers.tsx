import type { OperationError } from "@hookwell/operations";
import type { AdminContext } from "../../env.ts";
import type { HandlerSummary } from "../../operations/schemas/overview.ts";
import { changePage } from "../parts/change-page.tsx";
import { tryInput } from "../parts/fields.tsx";
import { HandlerTable } from "../parts/handler-table.tsx";
import { Heading, Nothing, Notice } from "../parts/layout.tsx";
import { filled, link } from "../parts/links.ts";
import { Post, page, redirect } from "../parts/page.tsx";
import { Offer } from "../parts/role.tsx";

export function handlerActions({ name: handler, paused, delayed }: HandlerSummary) {
  const toggle = paused ? "Resume" : "Pause";
  return (
    <div class="actions">
      <Post action={`handlers/${toggle.toLowerCase()}`} fields={{ handler }}>
        <button type="submit" class={paused ? "toggle primary" : "toggle"} aria-label={`${toggle} ${handler}`}>
          {toggle}
        </button>
      </Post>
      {[...(delayed > 0 ? ["Retry"] : []), "Replay", "Cancel", "Retire"].map((verb) => (
        <Offer
          class="button quiet"
          href={link(`handlers/${verb.toLowerCase()}`, { handler })}
          aria-label={`${verb} ${handler}`}
        >
          {verb}…
        </Offer>
      ))}
    </div>
  );
}

export async function handlersPage(c: AdminContext, mistake?: OperationError) {
  const handlers = await c.var.operations.listHandlers({});
  return page(
    c,
    { title: "Handlers", section: "handlers", status: mistake?.httpStatus, refreshSeconds: mistake ? undefined : 5 },
    <>
      <Heading title="Handlers" below="A paused handler keeps its runs, and spends no attempts, until it is resumed." />
      {mistake && <Notice of={mistake.message} tone="bad" />}
      <div class="panel">
        {handlers.length > 0 ? (
          <HandlerTable handlers={handlers} actions={handlerActions} />
        ) : (
          <Nothing>None yet. A handler appears when a worker first starts with it.</Nothing>
        )}
      </div>
    </>,
  );
}

export async function setPaused(c: AdminContext, action: "pause" | "resume") {
  const { handler = "" } = filled(await c.req.parseBody());
  const { mistake } = await tryInput(c.var.operations[action].start({ handler }));
  return mistake ? handlersPage(c, mistake) : redirect(c, "handlers");
}

export const retirePage = changePage({
  change: (operations) => operations.retire,
  section: "handlers",
  title: "Retire a handler",
  heading: ({ handler = "" }) => `Retire ${handler}`,
  about: "For a handler that has left the config. New events then get no run of it.",
  verb: "Retire",
  danger: true,
  always: true,
  toRequest: ({ handler = "" }) => ({ handler }),
});
