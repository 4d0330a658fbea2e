import type { AdminContext } from "../../env.ts";
import type { Operations, ReplayRequest } from "../../operations/index.ts";
import { confirmChange, findOutcome, type Outcome, PreviewButton, Review } from "../parts/confirm.tsx";
import { EventFilterFields, Select } from "../parts/fields.tsx";
import { Heading } from "../parts/layout.tsx";
import { type Fields, filled } from "../parts/links.ts";
import { page } from "../parts/page.tsx";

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

interface RepairForm {
  repair: Repair;
  sources: readonly string[];
  query: Fields;
}

async function showRepair(c: AdminContext, operations: Operations, form: RepairForm, outcome: Outcome) {
  const { repair, sources, query } = form;
  const { title, verb, about } = REPAIRS[repair];
  const handlers = await operations.listHandlers();
  return page(
    c,
    { title, section: "handlers", status: outcome.mistake?.status },
    <>
      <Heading above={<a href="handlers">Handlers</a>} title={title} below={about} />
      <form action={`handlers/${repair}`} class="panel filters" aria-label="Which events" data-outdates="confirm">
        <Select name="handler" values={query} options={handlers.map(({ name }) => name)} required />
        <EventFilterFields values={query} sources={sources} />
        <div class="actions whole">
          <PreviewButton of={outcome} label="Count" />
          {repair === "replay" && (
            <label class="check">
              <input type="checkbox" name="includeDone" checked={query.includeDone === "on"} />
              Include finished runs, each with a new idempotency key
            </label>
          )}
        </div>
      </form>
      <Review of={outcome} action={`handlers/${repair}`} fields={query} verb={verb} danger={repair === "cancel"} />
    </>,
  );
}

export async function repairPage(c: AdminContext, operations: Operations, sources: readonly string[], repair: Repair) {
  const query = filled({ ...c.req.query(), preview: undefined });
  const count = () => (query.handler ? operations[repair].preview(requestOf(query)) : undefined);
  return showRepair(c, operations, { repair, sources, query }, await findOutcome(c, operations, repair, count));
}

export const startRepair = (c: AdminContext, operations: Operations, sources: readonly string[], repair: Repair) =>
  confirmChange(c, operations[repair], requestOf, (query, outcome) =>
    showRepair(c, operations, { repair, sources, query }, outcome),
  );
