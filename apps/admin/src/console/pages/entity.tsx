import { counted } from "@hookwell/core";
import type { AdminContext } from "../../env.ts";
import type { EntityDetail, TimelineEntry } from "../../operations/schemas/events.ts";
import { orderingWord } from "../../operations/words.ts";
import { Ago, Badge, number, Time } from "../parts/format.tsx";
import { Facts, Heading, Notice, Panel, Table } from "../parts/layout.tsx";
import { link } from "../parts/links.ts";
import { AwaitingDispatch } from "../parts/lists.tsx";
import { Post, page } from "../parts/page.tsx";
import { RefreshButton, refreshFacts } from "../parts/refresh.tsx";
import { RunActions } from "../parts/runs.tsx";
import { TenantLink } from "../parts/tenant.tsx";
import { Text } from "../parts/text.tsx";
import { Why } from "../parts/why.tsx";

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const SUFFIXES: Record<string, string> = { one: "st", two: "nd", few: "rd" };
const ordinal = (place: number) => number(place) + (SUFFIXES[ORDINALS.select(place)] ?? "th");

const whyNoPosition = ({ notice, otherMode }: TimelineEntry) =>
  notice || otherMode ? "Changed nothing" : "No usable time";

const Step = ({ entry }: { entry: TimelineEntry }) => (
  <li id={`event-${entry.eventId}`} class={entry.winner ? "winner" : entry.ordering}>
    <div>
      {entry.position === null ? (
        whyNoPosition(entry)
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
      <Badge of={orderingWord(entry)} /> {entry.tied && <Badge of="tied" />} {entry.winner && <Badge of="winner" />}{" "}
      {entry.origin !== "delivery" && <Badge of={entry.origin.replace("_", "-")} />}
      <p class="muted">
        <Why of={entry} />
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

const RunLink = ({ state, deferred, eventId }: { state: string | null; deferred: boolean; eventId: string | null }) =>
  state ? (
    <a href={`events/${eventId}`}>
      <Badge of={deferred ? "scheduled" : state} />
    </a>
  ) : (
    <Badge of="none" />
  );

const Handlers = ({ entity: { handlers, eventId } }: { entity: EntityDetail }) => (
  <Panel title="Handlers" aside="Each handler's run for the winning event">
    <Table
      rows={handlers}
      columns={[
        ["Handler", ({ name }) => <b>{name}</b>, "wide"],
        ["Last committed status", ({ committedStatus }) => <Text of={committedStatus} />],
        ["Run", (run) => <RunLink {...run} eventId={eventId} />],
        [
          "Actions",
          ({ name, state, replayable }) =>
            eventId && <RunActions id={eventId} handler={name} state={state} replayable={replayable} />,
          "end",
        ],
      ]}
    />
  </Panel>
);

const Timers = ({ entity: { timers } }: { entity: EntityDetail }) => (
  <Panel title="Timers" aside="Each onStuck handler's run for the current stay">
    <Table
      rows={timers}
      columns={[
        ["Handler", ({ name }) => <b>{name}</b>, "wide"],
        ["Stay began (UTC)", ({ since }) => <Time of={since} />],
        ["Due", ({ dueAt }) => dueAt && <Ago of={dueAt} />],
        ["Run", (timer) => <RunLink {...timer} />],
        ["Actions", ({ name, eventId, ...run }) => <RunActions id={eventId} handler={name} {...run} />, "end"],
      ]}
    />
  </Panel>
);

export async function entityPage(c: AdminContext) {
  const { source = "", kind = "", id = "", ...rest } = c.req.query();
  const entity = await c.var.operations.getEntity({
    source,
    kind,
    id,
    tenant: rest.tenant || undefined,
    scope: rest.scope || undefined,
  });
  const { tenant, scope, subject, timeline } = entity;
  const isBusy =
    entity.refresh?.requested || entity.awaitingDispatch > 0 || timeline.some(({ state }) => state === "pending");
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
        <RefreshButton entity={entity} />
        {subject && (
          <Post action="erase" fields={{ subject, tenant: tenant ?? undefined }}>
            <button type="submit" class="quiet">
              Erase subject…
            </button>
          </Post>
        )}
        <a class="button" href={link("events", { source, tenant, entity: id })}>
          List its events
        </a>
      </Heading>
      <AwaitingDispatch count={entity.awaitingDispatch} />
      <div class="panel stack" id="summary">
        <Facts
          of={{
            Status: (
              <b class="lead">
                <Text of={entity.status} />
              </b>
            ),
            "Changed (UTC)": <Time of={entity.changedAt} exact />,
            Tenant: tenant && <TenantLink of={tenant} />,
            Scope: scope && <Text of={scope} mono />,
            Subject: subject && (
              <a href={link("search", { q: subject })}>
                <Text of={subject} mono />
              </a>
            ),
            Winner: entity.eventId && <a href={`events/${entity.eventId}`}>Event {entity.eventId}</a>,
            ...refreshFacts(entity),
          }}
        />
        {entity.conflict && (
          <Notice of="Several events have the newest time, and their states may differ. Ask the vendor which holds; a later event clears the conflict." />
        )}
      </div>
      <Panel title="Timeline" aside={`${shown}${counted(entity.events, "event")}, newest change first, in UTC`}>
        <ol class="timeline">
          {timeline.map((entry) => (
            <Step entry={entry} />
          ))}
        </ol>
        {shown && (
          <p class="more">
            These are only the newest. <a href={link("events", { source, tenant, entity: id })}>List all its events</a>
          </p>
        )}
      </Panel>
      {entity.handlers.length > 0 && <Handlers entity={entity} />}
      {entity.timers.length > 0 && <Timers entity={entity} />}
    </>,
  );
}
