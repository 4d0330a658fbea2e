import { counted } from "@hookwell/core";
import type { EventDetail, Run } from "../../operations/schemas/events.ts";
import { Ago, Badge, Time } from "./format.tsx";
import { Nothing, Panel } from "./layout.tsx";
import { link } from "./links.ts";
import { Post } from "./page.tsx";
import { Offer } from "./role.tsx";
import { Block } from "./text.tsx";

interface RunActionsProps {
  /** The event's id. */
  id: string;
  handler: string;
  /** Null where the handler has no run of the event. */
  state: Run["state"] | null;
  replayable: boolean;
  /** An event can have several tasks of one name, so an action takes only those in the same state. */
  isTask?: boolean;
}

/** What can be done about a handler's latest run of an event. */
export function RunActions({ id, handler, state, replayable, isTask }: RunActionsProps) {
  const only = isTask ? { state: state === "dead" ? "dead" : state === "cancelled" ? "done" : "pending" } : {};
  return (
    <div class="actions">
      {(state === "scheduled" || state === "pending" || state === "dead") && (
        <Offer
          class="button quiet"
          href={link("handlers/cancel", { handler, id, ...only })}
          aria-label={`Cancel ${handler}`}
        >
          Cancel…
        </Offer>
      )}
      {replayable && (state === "dead" || state === "cancelled" || state === null) && (
        <Post action={`events/${id}/replay`} fields={{ handler, ...only }}>
          <button type="submit" class="primary" aria-label={`Replay ${handler}`}>
            Replay
          </button>
        </Post>
      )}
      {replayable && state === "done" && (
        <Offer
          class="button quiet"
          href={link("handlers/replay", { handler, id, includeDone: "on", state: isTask ? "done" : undefined })}
          aria-label={`Run again: ${handler}`}
        >
          Run again…
        </Offer>
      )}
    </div>
  );
}

const Failures = ({ run }: { run: Run }) => (
  <details>
    <summary>
      {(run.failures[0]?.attempt ?? 1) > 1 && "The last "}
      {counted(run.failures.length, "failed attempt")}
    </summary>
    {run.failures.toReversed().map(({ attempt, at, error }) => (
      <>
        <p class="muted">
          Attempt {attempt}, <Time of={at} /> UTC
        </p>
        <Block of={error} label={`Error of attempt ${attempt} of run ${run.id}`} />
      </>
    ))}
  </details>
);

const RunItem = ({ run, event, isLatest }: { run: Run; event: EventDetail; isLatest: boolean }) => (
  <li id={`run-${run.id}`}>
    <div class="heading">
      <div>
        <b>{run.handler}</b> <Badge of={run.deferred ? "scheduled" : run.state} /> {run.replay && <Badge of="replay" />}{" "}
        {run.retired && <Badge of="retired" />}
        <p class="muted">
          {counted(run.attempts, "attempt")}
          {run.endedAt && (
            <>
              {" "}
              · ended <Time of={run.endedAt} /> UTC
            </>
          )}
          {run.nextAttemptAt && (
            <>
              {" "}
              · due <Ago of={run.nextAttemptAt} />
            </>
          )}
          {" · idempotency key "}
          <code>{run.idempotencyKey}</code>
        </p>
      </div>
      {isLatest && !run.retired && (
        <RunActions
          id={event.id}
          handler={run.handler}
          state={run.state}
          isTask={run.task !== null}
          replayable={run.task ? run.task.isKept : event.body !== null}
        />
      )}
    </div>
    {run.task?.data && <Block of={run.task.data} label={`Data of task ${run.id}`} />}
    {run.error && run.deferred && <Block of={run.error} label={`Why run ${run.id} waits`} />}
    {run.error && !run.deferred && run.state !== "done" && (
      <Block of={run.error} label={`Error of run ${run.id}`} tone="bad" />
    )}
    {run.failures.length > 0 && <Failures run={run} />}
  </li>
);

export function Runs({ event }: { event: EventDetail }) {
  const [runs, tasks] = [event.runs.filter(({ task }) => !task), event.runs.filter(({ task }) => task)];
  return (
    <>
      <Panel title="Runs">
        {runs.length === 0 ? (
          <Nothing>
            {event.state === "pending" ? "It waits for a worker to dispatch it." : "No handler has run for this event."}
          </Nothing>
        ) : (
          <ul class="rows">
            {runs.map((run) => (
              <RunItem
                run={run}
                event={event}
                isLatest={run === runs.findLast(({ handler }) => handler === run.handler)}
              />
            ))}
          </ul>
        )}
      </Panel>
      {tasks.length > 0 && (
        <Panel title="Tasks" aside="An action applies to all of this event's tasks with that name and state">
          <ul class="rows">
            {tasks.map((run) => (
              <RunItem run={run} event={event} isLatest />
            ))}
          </ul>
          {event.omittedRuns > 0 && <Nothing>{counted(event.omittedRuns, "more is", "more are")} not shown.</Nothing>}
        </Panel>
      )}
    </>
  );
}
