import {
  type AnyHandler,
  composeDelivery,
  type Draft,
  encodeTaskData,
  type Handler,
  type HeaderMap,
  hasReason,
  isOtherMode,
  isSkipped,
  modeOf,
  type NewEvent,
  type Payload,
  readContent,
  readOffered,
  SetupError,
  type Source,
  type Task,
  type Transaction,
} from "@hookwell/core";
import { absentTx, callOffline, type FetchCurrentStub, type OfflineCall, stableKey } from "./call-tools.ts";
import { MemoryDispatcher, type MemoryRun } from "./memory-dispatcher.ts";
import { eventsOf } from "./read-draft.ts";

/** One call of `enqueue`. */
export interface EnqueuedTask {
  /** The task's name. */
  task: string;
  data: Payload;
  key?: string;
  delayMs?: number;
}

export interface RunHandlerOptions<Tx = Pick<Transaction, "execute">> extends Draft {
  /** A transaction or client of the kind that the handler uses. Committing and rolling back are left to the test. */
  tx?: Tx;
  fetchCurrent?: FetchCurrentStub;
  /** For `onLatest`. */
  previousStatus?: string;
  /** An answer of the vendor's API. The handler then gets a refresh of the entity that `payload` describes. */
  refreshed?: object;
  /** 1 by default. */
  attempt?: number;
  /** A list to which the tasks that the handler enqueues are added, if it succeeds. They are not run. */
  enqueued?: EnqueuedTask[];
  /** For a task, in place of an event. */
  data?: unknown;
}

function runOfTask(task: Task, { data = null, tenant }: RunHandlerOptions<unknown>): MemoryRun {
  const body = encodeTaskData(task.name, data);
  // A task gets nothing of its event but the tenant.
  const event = { tenant, body } as OfflineCall["event"];
  const idempotencyKey = stableKey(task.name, tenant, data);
  return { handler: task, call: { event, entity: undefined, idempotencyKey, replay: false, depth: 1 } };
}

function whyNotHandled(source: Source, event: NewEvent & { headers: HeaderMap }, needsState: boolean) {
  const read = readOffered(source, event);
  if (isSkipped(source, { ...event, ...readContent(source, event), receivedAt: new Date() })) {
    return "the source's filter skips this event.";
  }
  if (isOtherMode(read.mode, modeOf(source, false)))
    return `this is a ${read.mode} event, and the source's mode is the other.`;
  return needsState && hasReason(read, "notice") && "this event holds no state. Pass the API's answer as refreshed.";
}

function runsOfHandler(handler: Handler, options: RunHandlerOptions<unknown>): MemoryRun[] {
  const { source, subscription } = handler;
  const { entityKind, patterns, timer } = subscription;
  const delivery = composeDelivery(source, options, Date.now());
  // A timer gets what `onLatest` would, as if its time had come.
  const dispatcher = new MemoryDispatcher(source, [{ ...handler, subscription: { ...subscription, timer: null } }]);
  const received = dispatcher.receive(delivery, options.tenant);
  const runs = (options.refreshed ? dispatcher.refresh(options.refreshed) : received).filter(
    (run) => !dispatcher.isSuperseded(run) && (timer?.statuses.includes(run.call.entity?.status ?? "") ?? true),
  );
  if (runs.length > 0) return runs;
  const events = eventsOf(source, delivery);
  const held = events
    .map((event) => whyNotHandled(source, { ...event, headers: delivery.headers }, Boolean(entityKind)))
    .find(Boolean);
  if (held) throw new SetupError(`Handler "${handler.name}" would not run, because ${held}`);
  const types = events.map(({ type }) => `"${type}"`);
  const quoted = (names: readonly string[]) => names.map((name) => `"${name}"`).join(" or ");
  const wants = entityKind
    ? `an event that gives its ${entityKind} an id${timer ? `, the status ${quoted(timer.statuses)},` : ""} and a readable time that is not over a day ahead`
    : quoted(patterns);
  throw new SetupError(
    `Handler "${handler.name}" would not run for ${types.length > 0 ? `this ${types.join(", ")} event` : "a handshake"}. ` +
      `It takes ${wants}. Check the payload and type.`,
  );
}

/**
 * Calls a handler with the context that it would get in production, and returns its result. It needs no server and no
 * secret. It rejects if the handler would not run for the event. For a batch of events, it returns the last result. An
 * `onStuck` handler runs as if its time had come.
 *
 * @example
 * await runHandler(updateCustomer, { payload: approved, tx: pipeline.db });
 */
export async function runHandler(handler: AnyHandler, options: RunHandlerOptions<unknown> = {}): Promise<unknown> {
  const tx =
    (options.tx as Transaction | undefined) ?? absentTx(handler, "Pass tx, for example the db of startPipeline.");
  let last: unknown;
  for (const { call, latest } of handler.source ? runsOfHandler(handler, options) : [runOfTask(handler, options)]) {
    const given = { ...call, previousStatus: latest && options.previousStatus, attempt: options.attempt ?? 1 };
    const { returned, tasks } = await callOffline(handler, given, tx, options.fetchCurrent);
    for (const { name, data, key, delayMs } of tasks) {
      options.enqueued?.push({ task: name, data: JSON.parse(data.toString()), key, delayMs: delayMs || undefined });
    }
    last = returned;
  }
  return last;
}
