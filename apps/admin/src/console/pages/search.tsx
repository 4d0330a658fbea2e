import type { AdminContext } from "../../env.ts";
import { EVENT_MATCHES, type Found } from "../../operations/schemas/events.ts";
import { Heading, Panel } from "../parts/layout.tsx";
import { entityLink, filled, link } from "../parts/links.ts";
import { AwaitingDispatch } from "../parts/lists.tsx";
import { page, redirect } from "../parts/page.tsx";
import { EntityTable, EventTable } from "../parts/tables.tsx";
import { TenantLink } from "../parts/tenant.tsx";
import { Text } from "../parts/text.tsx";

type EventMatch = (typeof EVENT_MATCHES)[number];

const EVENT_TITLES: Record<EventMatch, string> = {
  subject: "Events with this subject",
  entity: "Events with this entity id",
  key: "Events with this key",
  id: "The event with this number",
};

const ENTITY_TITLES = { id: "Entities with this id", subject: "Entities with this subject" };

/** Returns the address of the only match, so that the search can go straight there. */
function onlyAnswer(text: string, { entities, events, tenant }: Found): string | undefined {
  // A number is easily something else's id as well, so the operator must see how it matched.
  if (/^\d+$/.test(text)) return undefined;
  if (tenant) return entities.length + events.length === 0 ? link("tenants", { id: tenant }) : undefined;
  const [entity, another] = entities;
  const [event, anotherEvent] = events;
  if (!entity) return event?.matchedBy.includes("key") && !anotherEvent ? `events/${event.id}` : undefined;
  const isWhole = !another && entity.matchedBy === "id" && events.every((one) => one.entity?.id === entity.id);
  return isWhole ? entityLink(entity) : undefined;
}

const More = ({ href, what }: { href: string; what: string }) => (
  <p class="more">
    These are only the newest. <a href={href}>List all the {what}</a>
  </p>
);

function EventMatches({ found, by, text }: { found: Found; by: EventMatch; text: string }) {
  const events = found.events.filter(({ matchedBy }) => matchedBy.includes(by));
  if (events.length === 0) return null;
  return (
    <Panel title={EVENT_TITLES[by]} aside={by === "id" && "Hookwell numbers events itself. It is not a customer's id."}>
      <EventTable events={events} />
      {found.more.includes(by) && <More href={link("events", { [by]: text })} what="events" />}
    </Panel>
  );
}

function EntityMatches({ found, by, text }: { found: Found; by: keyof typeof ENTITY_TITLES; text: string }) {
  const entities = found.entities.filter(({ matchedBy }) => matchedBy === by);
  if (entities.length === 0) return null;
  return (
    <Panel title={ENTITY_TITLES[by]}>
      <EntityTable entities={entities} />
      {found.more.includes("entities") && <More href={link("entities", { search: text })} what="entities" />}
    </Panel>
  );
}

export async function searchPage(c: AdminContext) {
  const query = filled(c.req.query()).q;
  if (!query) return redirect(c, "events");
  const found = await c.var.operations.search({ text: query });
  const answer = onlyAnswer(query, found);
  if (answer) return redirect(c, answer);

  const { entities, events, tenant, awaitingDispatch } = found;
  return page(
    c,
    { title: "Search", query },
    <>
      <Heading above="Search" title={<Text of={query} />} />
      <AwaitingDispatch count={awaitingDispatch} />
      {tenant && (
        <Panel title="Tenant">
          <p class="stack">
            <TenantLink of={tenant} />
          </p>
        </Panel>
      )}
      <EntityMatches found={found} by="id" text={query} />
      <EntityMatches found={found} by="subject" text={query} />
      {EVENT_MATCHES.map((by) => (
        <EventMatches found={found} by={by} text={query} />
      ))}
      {entities.length + events.length === 0 && !tenant && (
        <div class="panel empty">
          <h2 class="lead">{awaitingDispatch > 0 ? "No match yet" : "Nothing matches"}</h2>
          <p>
            Search takes a whole event key, event id, entity id or subject. A delivery that was refused is under{" "}
            <a href="rejections">Rejections</a>.
          </p>
        </div>
      )}
    </>,
  );
}
