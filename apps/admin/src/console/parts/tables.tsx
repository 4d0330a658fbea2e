import type { EntitySummary, EventSummary, HandlerSummary, HeaderList } from "../../operations/index.ts";
import { Badge, Count, duration, number, Time } from "./format.tsx";
import { type Column, Table } from "./layout.tsx";
import { entityLink, link } from "./links.ts";
import { None, Text } from "./text.tsx";

export const EventTable = ({ events }: { events: EventSummary[] }) => (
  <Table
    rows={events}
    columns={[
      [
        "Event",
        ({ id, type, key }) => (
          <>
            <a href={`events/${id}`}>
              <Text of={type || "(no type)"} max={60} />
            </a>
            <div class="muted">
              <Text of={key} max={40} mono />
            </div>
          </>
        ),
        "wide",
      ],
      ["Source", ({ source }) => source],
      [
        "Entity",
        ({ source, entity }) =>
          entity && (
            <>
              <a href={entityLink({ source, ...entity })}>
                <Text of={entity.id} max={40} mono />
              </a>
              <div class="muted">{entity.status !== null && <Text of={entity.status} max={40} />}</div>
            </>
          ),
      ],
      ["Ordering", ({ ordering }) => ordering && <Badge of={ordering} />],
      ["State", ({ state }) => <Badge of={state} />],
      ["Duplicates", ({ duplicates }) => duplicates > 0 && number(duplicates), "number"],
      ["Received (UTC)", ({ receivedAt }) => <Time of={receivedAt} />, "number"],
    ]}
  />
);

export const EntityTable = ({ entities }: { entities: EntitySummary[] }) => (
  <Table
    rows={entities}
    columns={[
      [
        "Entity",
        (entity) => (
          <a href={entityLink(entity)}>
            <Text of={entity.id} max={60} mono />
          </a>
        ),
        "wide",
      ],
      ["Source", ({ source }) => source],
      ["Kind", ({ kind }) => <Text of={kind} max={40} />],
      [
        "Status",
        ({ status, conflict }) => (
          <>
            <Text of={status} max={40} /> {conflict && <Badge of="conflict" />}
          </>
        ),
      ],
      ["Subject", ({ subject }) => <Text of={subject} max={40} mono />],
      ["Changed (UTC)", ({ changedAt }) => <Time of={changedAt} />, "number"],
    ]}
  />
);

const HANDLER_COLUMNS: Column<HandlerSummary>[] = [
  [
    "Handler",
    ({ name, source, entityKind, patterns }) => (
      <>
        <b>{name}</b>
        <div class="muted">
          {source} · {entityKind ? `latest ${entityKind}` : `every ${patterns.join(", ").replace(/^\*$/, "event")}`}
        </div>
      </>
    ),
    "wide",
  ],
  [
    "State",
    ({ paused, workers }) => (
      <>
        {paused && <Badge of="paused" />} {workers === 0 ? <Badge of="no worker" /> : !paused && <Badge of="active" />}
      </>
    ),
  ],
  ["Workers", ({ workers }) => <Count of={workers} />, "number"],
  ["Running", ({ running }) => <Count of={running} />, "number"],
  ["Backlog", ({ backlog }) => <Count of={backlog} />, "number"],
  ["Oldest", ({ backlog, oldestSeconds }) => (backlog > 0 ? duration(oldestSeconds) : <None />), "number"],
  ["Retrying", ({ delayed }) => <Count of={delayed} />, "number"],
  [
    "Dead",
    ({ name, dead }) =>
      dead === 0 ? (
        <Count of={0} />
      ) : (
        <a class="alarm" href={link("events", { deadIn: name })} aria-label={`${dead} dead in ${name}`}>
          {number(dead)}
        </a>
      ),
    "number",
  ],
];

export const HandlerTable = (props: { handlers: HandlerSummary[]; actions?: Column<HandlerSummary>[1] }) => (
  <Table
    rows={props.handlers}
    rowId={({ name }) => `handler-${name}`}
    columns={props.actions ? [...HANDLER_COLUMNS, ["Actions", props.actions, "end"]] : HANDLER_COLUMNS}
  />
);

export const Headers = ({ of }: { of: HeaderList }) => (
  <dl class="headers mono">
    {of.map(({ name, value }) => (
      <div>
        <dt>
          <Text of={name} />
        </dt>
        <dd>{value === null ? <i class="muted">withheld</i> : <Text of={value} max={2000} />}</dd>
      </div>
    ))}
  </dl>
);
