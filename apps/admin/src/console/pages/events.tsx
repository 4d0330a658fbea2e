import type { AdminContext } from "../../env.ts";
import type { Operations } from "../../operations/index.ts";
import { EventFilterFields, Input, tryInput } from "../parts/fields.tsx";
import { Heading, Nothing, Notice, Pager } from "../parts/layout.tsx";
import { filled, link } from "../parts/links.ts";
import { page } from "../parts/page.tsx";
import { EventTable } from "../parts/tables.tsx";

export async function eventsPage(c: AdminContext, operations: Operations, sources: readonly string[]) {
  const query = filled(c.req.query());
  const { cursor: _cursor, limit: _limit, deadIn, ...filters } = query;
  const { result, mistake } = await tryInput(operations.listEvents(query));
  const toRepair = deadIn ? { ...filters, handler: deadIn, state: "dead" } : filters;
  return page(
    c,
    { title: "Events", section: "events", status: mistake?.status },
    <>
      <Heading title="Events">
        <a class="button quiet" href="entities">
          Entities
        </a>
        <a class="button quiet" href="seed">
          Seed keys…
        </a>
        <a class="button" href={link("handlers/replay", toRepair)}>
          Replay these…
        </a>
      </Heading>
      <form action="events" class="panel filters" aria-label="Filters">
        <EventFilterFields values={query} sources={sources} />
        <Input name="deadIn" values={query} label="Dead in handler" />
        <div class="actions">
          <button type="submit" class="primary">
            Filter
          </button>
          {Object.keys(query).length > 0 && (
            <a class="button quiet" href="events">
              Clear
            </a>
          )}
        </div>
      </form>
      {mistake && <Notice of={mistake.message} tone="bad" />}
      {result && (
        <>
          <div class="panel">
            {result.items.length > 0 ? <EventTable events={result.items} /> : <Nothing>No event matches.</Nothing>}
          </div>
          <Pager path="events" query={query} next={result.next} />
        </>
      )}
    </>,
  );
}
