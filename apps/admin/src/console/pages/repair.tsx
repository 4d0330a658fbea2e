import type { AdminContext } from "../../env.ts";
import type { Operations, ReplayRequest } from "../../operations/index.ts";
import { Confirm } from "../parts/confirm.tsx";
import { EventFilterFields, Select, tryInput } from "../parts/fields.tsx";
import { Heading, Notice } from "../parts/layout.tsx";
import { type Fields, filled } from "../parts/links.ts";
import { page, redirect } from "../parts/page.tsx";

const REPAIRS = {
  replay: {
    title: "Replay",
    verb: "Replay",
    about: "Runs one handler again for events whose run is dead, cancelled or missing. No other handler runs.",
  },
  cancel: {
    title: "Cancel runs",
    verb: "Cancel these runs",
    about: "Cancels one handler's pending and dead runs. A replay can bring them back.",
  },
};

type Repair = keyof typeof REPAIRS;

const requestOf = ({ handler = "", includeDone, ...filters }: Fields): ReplayRequest => ({
  ...filters,
  handler,
  ...(includeDone === "on" && { includeDone: true }),
});

export async function repairPage(c: AdminContext, operations: Operations, sources: readonly string[], repair: Repair) {
  const { title, verb, about } = REPAIRS[repair];
  const query = filled(c.req.query());
  const handlers = await operations.listHandlers();
  const { result, mistake } = query.handler ? await tryInput(operations[repair].preview(requestOf(query))) : {};
  return page(
    c,
    { title, section: "handlers", status: mistake?.status },
    <>
      <Heading above={<a href="handlers">Handlers</a>} title={title} below={about} />
      <form action={`handlers/${repair}`} class="panel filters" aria-label="Which events" data-outdates="confirm">
        <Select name="handler" values={query} options={handlers.map(({ name }) => name)} required />
        <EventFilterFields values={query} sources={sources} />
        <div class="actions whole">
          <button type="submit" class={result ? undefined : "primary"}>
            Count
          </button>
          {repair === "replay" && (
            <label class="check">
              <input type="checkbox" name="includeDone" checked={query.includeDone === "on"} />
              Include finished runs, each with a new idempotency key
            </label>
          )}
        </div>
      </form>
      {mistake && <Notice of={mistake.message} tone="bad" />}
      {result && (
        <Confirm
          preview={result}
          action={`handlers/${repair}`}
          fields={query}
          verb={verb}
          danger={repair === "cancel"}
        />
      )}
    </>,
  );
}

export async function startRepair(c: AdminContext, operations: Operations, repair: Repair) {
  const change = await operations[repair].start(requestOf(filled(await c.req.parseBody())));
  return redirect(c, `audit/${change.id}`);
}
