// What `events list` and `events show` print.
import { counted } from "@hookwell/core";
import {
  awaitingDispatchNote,
  type BodyView,
  block,
  headerSection,
  pageTable,
  safe,
  section,
  table,
  toSeconds,
} from "@hookwell/operations";
import type { EventDetail, EventPage, EventSummary, Run } from "./schemas/events.ts";
import { orderingWord, whyText } from "./words.ts";

const entityText = ({ entity }: EventSummary) => entity && `${entity.kind} ${entity.id}: ${entity.status ?? "-"}`;

export function describeEventPage({
  since,
  until,
  pendingWithDeadRun,
  awaitingDispatch,
  ...page
}: EventPage): string[] {
  // An age such as 1h would mean a later time on the next page.
  const next =
    page.next && [page.next, since && `--since ${since}`, until && `--until ${until}`].filter(Boolean).join(" ");
  return [
    ...pageTable({ ...page, next }, "No event matches.", {
      ID: ({ id }) => id,
      RECEIVED: ({ receivedAt }) => toSeconds(receivedAt),
      SOURCE: ({ source }) => source,
      TENANT: ({ tenant }) => tenant,
      TYPE: ({ type }) => type,
      KEY: ({ key }) => key,
      STATE: ({ state }) => state,
      ORDERING: orderingWord,
      ENTITY: entityText,
    }),
    ...(pendingWithDeadRun
      ? ["", `Pending events that have a dead run too: ${pendingWithDeadRun}. Use --dead-in '*' instead of --state.`]
      : []),
    ...awaitingDispatchNote(awaitingDispatch),
  ];
}

function describeRun({ id, handler, state, deferred, task, attempts, replay, nextAttemptAt, failures }: Run): string[] {
  const remarks = [
    counted(attempts, "attempt"),
    task && "task",
    replay && "replay",
    nextAttemptAt && `due ${toSeconds(nextAttemptAt)}`,
  ];
  return [
    safe`  ${handler}: ${deferred ? "scheduled" : state} (run ${id}, ${remarks.filter(Boolean).join(", ")})`,
    ...(task?.data ? block(task.data, "    ") : []),
    ...failures.flatMap(({ attempt, at, error }) => [
      `    attempt ${attempt} failed at ${toSeconds(at)}`,
      ...block(error, "      "),
    ]),
  ];
}

function describeBody(body: BodyView | null): string[] {
  if (!body) return ["", "It has no body: it was pruned, erased or seeded."];
  const remarks = [
    `${body.bytes} bytes`,
    body.gzip && "gzip",
    body.format === "binary" && (body.pretty === null ? "binary, in base64" : "not valid UTF-8"),
    body.truncated && "cut short; --raw gives all",
  ];
  return section(`Body (${remarks.filter(Boolean).join(", ")})`, block(body.pretty ?? body.raw));
}

export function describeEvent(event: EventDetail): string[] {
  const facts = [
    ["Event", event.id],
    ["Source", event.source],
    ["Tenant", event.tenant],
    ["Type", event.type],
    ["Key", event.key],
    ["Received", event.receivedAt],
    ["Origin", event.origin],
    ["Duplicates", event.duplicates],
    ["State", event.state],
    ["Subject", event.subject],
    ["Entity", entityText(event)],
    ["Scope", event.entity?.scope ?? null],
    ["Changed at", event.entity?.changedAt ?? null],
    ["Ordering", event.ordering && `${event.ordering}. ${whyText(event)}`],
  ];
  return [
    ...table(facts.filter(([, value]) => value !== null)),
    ...section("Runs", event.runs.flatMap(describeRun)),
    ...(event.omittedRuns > 0 ? [`  and ${event.omittedRuns} more`] : []),
    ...(event.hidden
      ? ["", "Only operators can see the headers and the body."]
      : [...headerSection(event.headers), ...describeBody(event.body)]),
  ];
}
