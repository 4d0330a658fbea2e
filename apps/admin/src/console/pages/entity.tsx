import type { AdminContext } from "../../env.ts";
import type { EntityDetail, EntityQuery, Operations, TimelineEntry } from "../../operations/index.ts";
import { Badge, counted, number, Time } from "../parts/format.tsx";
import { Facts, Heading, Nothing, Notice, Pager, Panel, Table } from "../parts/layout.tsx";
import { filled, link } from "../parts/links.ts";
import { Post, page } from "../parts/page.tsx";
import { RunActions } from "../parts/runs.tsx";
import { EntityTable } from "../parts/tables.tsx";
import { Sentence, Text } from "../parts/text.tsx";

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const SUFFIXES: Record<string, string> = { one: "st", two: "nd", few: "rd" };
const ordinal = (place: number) => number(place) + (SUFFIXES[ORDINALS.select(place)] ?? "th");

const Step = ({ entry }: { entry: TimelineEntry }) => (
  <li id={`event-${entry.eventId}`} class={entry.winner ? "winner" : entry.ordering}>
    <div>
      {entry.position === null ? (
        "No usable time"
      ) : (
        <>
          Changed <b>{ordinal(entry.position)}</b>
        </>
      )}
      <div class="muted">{entry.changedAt && <Time of={entry.changedAt} exact />}</div>
    </div>
    <div>
      Arrived <b>{ordinal(entry.arrival)}</b>
      <div class="muted">
        <Time of={entry.receivedAt} />
      </div>
    </div>
    <div class="what">
      <b>
        <Text of={entry.status ?? "(no status)"} />
      </b>{" "}
      <Badge of={entry.ordering} /> {entry.tied && <Badge of="tied" />} {entry.winner && <Badge of="winner" />}
      <p class="muted">
        <Sentence of={entry.why} />
      </p>
    </div>
    <div class="event">
      <a href={`events/${entry.eventId}`}>Event {entry.eventId}</a> <Badge of={entry.state} />
      <div class="muted">
        <Text of={entry.key} max={28} mono />
      </div>
    </div>
  </li>
);

const Handlers = ({ entity: { handlers, eventId } }: { entity: EntityDetail }) => (
  <Panel title="Handlers" aside="What each has made of the winner">
    <Table
      rows={handlers}
      columns={[
        ["Handler", ({ name }) => <b>{name}</b>, "wide"],
        ["Last committed status", ({ committedStatus }) => <Text of={committedStatus} />],
        [
          "Run",
          ({ state }) =>
            state ? (
              <a href={`events/${eventId}`}>
                <Badge of={state} />
              </a>
            ) : (
              <Badge of="none" />
            ),
        ],
        ["Actions", ({ name, state }) => eventId && <RunActions id={eventId} handler={name} state={state} />, "end"],
      ]}
    />
  </Panel>
);

export async function entityPage(c: AdminContext, operations: Operations) {
  const { source = "", kind = "", id = "" } = c.req.query();
  const entity = await operations.getEntity({ source, kind, id });
  const { subject, timeline } = entity;
  const isBusy = timeline.some(({ state }) => state === "pending");
  const shown = timeline.length < entity.events ? `${timeline.length} of ` : "";
  return page(
    c,
    { title: "Entity", section: "events", refreshSeconds: isBusy ? 2 : undefined },
    <>
      <Heading
        above={
          <>
            <a href={link("events", { source })}>{source}</a> / <Text of={kind} />
          </>
        }
        title={
          <>
            <Text of={id} /> {entity.conflict && <Badge of="conflict" />}
          </>
        }
      >
        {subject && (
          <Post action="erase" fields={{ subject }}>
            <button type="submit" class="quiet">
              Erase subject…
            </button>
          </Post>
        )}
        <a class="button" href={link("events", { source, entity: id })}>
          List its events
        </a>
      </Heading>
      <div class="panel stack" id="summary">
        <Facts
          of={{
            Status: (
              <b class="lead">
                <Text of={entity.status} />
              </b>
            ),
            "Changed (UTC)": <Time of={entity.changedAt} exact />,
            Subject: subject && (
              <a href={link("search", { q: subject })}>
                <Text of={subject} mono />
              </a>
            ),
            Winner: entity.eventId && <a href={`events/${entity.eventId}`}>Event {entity.eventId}</a>,
          }}
        />
        {entity.conflict && (
          <Notice of="Two events have the newest time and different statuses. Ask the vendor which holds; a later event clears the conflict." />
        )}
      </div>
      <Panel title="Timeline" aside={`${shown}${counted(entity.events, "event")}, newest change first, in UTC`}>
        <ol class="timeline">
          {timeline.map((entry) => (
            <Step entry={entry} />
          ))}
        </ol>
      </Panel>
      {entity.handlers.length > 0 && <Handlers entity={entity} />}
    </>,
  );
}

export async function entitiesPage(c: AdminContext, operations: Operations) {
  const query = filled(c.req.query());
  const { items, next } = await operations.listEntities(query as EntityQuery);
  return page(
    c,
    { title: "Entities", section: "events" },
    <>
      <Heading title="Entities" below="The things that events describe, each with its newest status.">
        <nav class="segments" aria-label="Show">
          <a href="entities" aria-current={query.conflict ? undefined : "true"}>
            All
          </a>
          <a href="entities?conflict=true" aria-current={query.conflict ? "true" : undefined}>
            In conflict
          </a>
        </nav>
      </Heading>
      <div class="panel">
        {items.length > 0 ? <EntityTable entities={items} /> : <Nothing>There are none.</Nothing>}
      </div>
      <Pager path="entities" query={query} next={next} />
    </>,
  );
}
