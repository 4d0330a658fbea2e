import type { AdminContext } from "../../env.ts";
import type { Found, Operations } from "../../operations/index.ts";
import { Heading, Panel } from "../parts/layout.tsx";
import { entityLink, filled } from "../parts/links.ts";
import { page, redirect } from "../parts/page.tsx";
import { EntityTable, EventTable } from "../parts/tables.tsx";
import { Text } from "../parts/text.tsx";

/** Where one page tells the whole story, there is no list to choose from. */
function onlyAnswer(text: string, { entities, events }: Found): string | undefined {
  const [entity, another] = entities;
  if (!entity) return events.length === 1 ? `events/${events[0]?.id}` : undefined;
  const isWhole = !another && entity.id === text && events.every((event) => event.entity?.id === entity.id);
  return isWhole ? entityLink(entity) : undefined;
}

export async function searchPage(c: AdminContext, operations: Operations) {
  const query = filled(c.req.query()).q;
  if (!query) return redirect(c, "events");
  const found = await operations.find(query);
  const answer = onlyAnswer(query, found);
  if (answer) return redirect(c, answer);

  const { entities, events } = found;
  return page(
    c,
    { title: "Search", query },
    <>
      <Heading above="Search" title={<Text of={query} />} />
      {entities.length > 0 && (
        <Panel title="Entities">
          <EntityTable entities={entities} />
        </Panel>
      )}
      {events.length > 0 && (
        <Panel title="Events" aside="The newest that match">
          <EventTable events={events} />
        </Panel>
      )}
      {entities.length + events.length === 0 && (
        <div class="panel empty">
          <h2 class="lead">Nothing matches</h2>
          <p>
            Search takes a whole event key, event id, entity id or subject. A delivery that was refused is under{" "}
            <a href="rejections">Rejections</a>.
          </p>
        </div>
      )}
    </>,
  );
}
