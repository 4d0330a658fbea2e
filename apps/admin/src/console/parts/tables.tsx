import type { HeaderList } from "@hookwell/operations";
import type { EntitySummary, EventSummary } from "../../operations/schemas/events.ts";
import { orderingWord } from "../../operations/words.ts";
import { Badge, number, Time } from "./format.tsx";
import { Table } from "./layout.tsx";
import { entityLink } from "./links.ts";
import { SourceCell } from "./tenant.tsx";
import { Text } from "./text.tsx";

export const EventTable = ({ events }: { events: EventSummary[] }) => (
  <Table
    rows={events}
    columns={[
      [
        "Event",
        ({ id, type, key, origin }) => (
          <>
            <a href={`events/${id}`}>
              <Text of={type || "(no type)"} max={60} />
            </a>{" "}
            {origin !== "delivery" && <Badge of={origin.replace("_", "-")} />}
            <div class="muted">
              <Text of={key} max={40} mono />
            </div>
          </>
        ),
        "wide",
      ],
      ["Source", (event) => <SourceCell {...event} />],
      [
        "Entity",
        ({ source, tenant, entity }) =>
          entity && (
            <>
              <a href={entityLink({ source, tenant, ...entity })}>
                <Text of={entity.id} max={40} mono />
              </a>
              <div class="muted">{entity.status !== null && <Text of={entity.status} max={40} />}</div>
            </>
          ),
      ],
      ["Ordering", (event) => event.ordering && <Badge of={orderingWord(event)} />],
      [
        "State",
        ({ state, deadIn }) => (
          <>
            <Badge of={state} />
            {state !== "dead" && deadIn.length > 0 && <div class="muted">dead in {deadIn.join(", ")}</div>}
          </>
        ),
      ],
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
          <>
            <a href={entityLink(entity)}>
              <Text of={entity.id} max={60} mono />
            </a>
            {entity.scope && (
              <div class="muted">
                <Text of={entity.scope} max={60} mono />
              </div>
            )}
          </>
        ),
        "wide",
      ],
      ["Source", (entity) => <SourceCell {...entity} />],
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
