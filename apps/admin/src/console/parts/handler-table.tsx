import { awaitingText, statesOf, subscriptionText } from "../../operations/handlers.ts";
import type { HandlerSummary } from "../../operations/schemas/overview.ts";
import { Badge, Count, duration, number } from "./format.tsx";
import { type Column, Table } from "./layout.tsx";
import { link } from "./links.ts";
import { None } from "./text.tsx";

export const HandlerStates = ({ of }: { of: HandlerSummary }) => (
  <>
    {statesOf(of).map((state) => (
      <>
        <Badge of={state === "unserved" ? "no worker" : state} />{" "}
      </>
    ))}
  </>
);

export const describeSubscription = (handler: HandlerSummary) =>
  (handler.source && `${handler.source} · `) + subscriptionText(handler, ", ").replace(/^every \*$/, "every event");

/** A count of runs, which links to their events. */
const RunCount = ({ of, href, label, alarm }: { of: number; href: string; label: string; alarm?: boolean }) =>
  of === 0 ? (
    <Count of={0} />
  ) : (
    <a class={alarm ? "alarm" : undefined} href={href} aria-label={`${of} ${label}`}>
      {number(of)}
    </a>
  );

const handlerColumns = (tenant: string | undefined): Column<HandlerSummary>[] => [
  [
    "Handler",
    (handler) => (
      <>
        <a href={link("handler", { name: handler.name })}>
          <b>{handler.name}</b>
        </a>
        <div class="muted">{describeSubscription(handler)}</div>
      </>
    ),
    "wide",
  ],
  ["State", (handler) => <HandlerStates of={handler} />],
  ["Workers", ({ workers }) => <Count of={workers} />, "number"],
  ["Running", ({ running }) => <Count of={running} />, "number"],
  [
    "Backlog",
    (handler) => (
      <>
        <RunCount
          of={handler.backlog}
          href={link("events", { waitingIn: handler.name, tenant })}
          label={`waiting in ${handler.name}`}
        />
        {handler.awaitingDispatch > 0 && <div class="muted">{awaitingText(handler)} awaiting dispatch</div>}
      </>
    ),
    "number",
  ],
  ["Oldest", ({ backlog, oldestSeconds }) => (backlog > 0 ? duration(oldestSeconds) : <None />), "number"],
  [
    "Scheduled",
    ({ name, scheduled }) => (
      <RunCount of={scheduled} href={link("events", { scheduledIn: name, tenant })} label={`scheduled in ${name}`} />
    ),
    "number",
  ],
  [
    "Retrying",
    ({ name, delayed }) => (
      <RunCount of={delayed} href={link("events", { retryingIn: name, tenant })} label={`retrying in ${name}`} />
    ),
    "number",
  ],
  [
    "Dead",
    ({ name, dead }) => (
      <RunCount of={dead} href={link("events", { deadIn: name, tenant })} label={`dead in ${name}`} alarm />
    ),
    "number",
  ],
];

export const HandlerTable = (props: {
  handlers: HandlerSummary[];
  tenant?: string;
  actions?: Column<HandlerSummary>[1];
}) => (
  <Table
    rows={props.handlers}
    rowId={({ name }) => `handler-${name}`}
    columns={
      props.actions
        ? [...handlerColumns(props.tenant), ["Actions", props.actions, "end"]]
        : handlerColumns(props.tenant)
    }
  />
);
