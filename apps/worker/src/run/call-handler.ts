import {
  type BatchRun,
  type Handler,
  type Payload,
  PermanentError,
  parsePayload,
  type RunContext,
} from "@hookwell/core";
import type { ClaimedRun } from "@hookwell/db";
import { fetchCurrent, resolveApiKey } from "@hookwell/service";
import { forwardEvent, resolveTarget } from "./forward.ts";
import { withLazySignal } from "./lazy-signal.ts";

/** Throws a SetupError at start-up if a secret that the handler will need is missing. */
export function checkHandlerSecrets(handler: Handler, directory: string): void {
  if (typeof handler.run === "function") resolveApiKey(handler.source, directory);
  else resolveTarget(handler.run, handler.name, directory);
}

/** A batch was not called, because these of its runs do not fit the schema. The list is in the order of the runs. */
export class InvalidRunsError extends Error {
  readonly problems: (Error | undefined)[];

  constructor(problems: (Error | undefined)[]) {
    super("Some runs of the batch do not fit the handler's schema.");
    this.problems = problems;
  }
}

/** Returns the schema's output, or the error for a payload that does not fit. */
async function validate(schema: NonNullable<Handler["schema"]>, payload: Payload): Promise<{ value: Payload } | Error> {
  const result = await schema["~standard"].validate(payload);
  if (!result.issues) return result;
  const problems = result.issues.slice(0, 5).map(({ path = [], message }) => {
    const steps = path.map((step) => String(typeof step === "object" ? step.key : step));
    return `${["payload", ...steps].join(".")}: ${message}`;
  });
  return new PermanentError(`The payload does not fit the handler's schema. ${problems.join("; ")}`);
}

export type Call = Pick<ClaimedRun, "event" | "entity" | "previousStatus" | "attempt" | "replay" | "idempotencyKey">;

export interface CallTools extends Pick<RunContext, "tx" | "log"> {
  /** Called only if the handler reads `signal`. */
  signal(): AbortSignal;
  /** Where relative secret files are. */
  directory: string;
  fetchCurrent?: RunContext["fetchCurrent"];
  /** Returns the vendor's event that came before a refresh. */
  readBasis?(eventId: string): Promise<Call["event"] | undefined>;
}

/** A spread with a field after it would give each event its own shape in Node 20, which slows down all that reads it. */
const withPayload = (event: Call["event"]) =>
  Object.assign({}, event, { payload: parsePayload(event.body, event.headers) });

const entityOf = ({ subscription }: Handler, { entity, previousStatus }: Call) =>
  entity && subscription.entityKind ? { previousStatus, ...entity } : entity;

/** Builds a handler's context and calls it. It needs no server. */
export async function callHandler(handler: Handler, call: Call, tools: CallTools): Promise<unknown> {
  const { attempt, replay, idempotencyKey, previousStatus } = call;
  const { tx, signal, log, directory } = tools;
  const sent = withPayload(call.event);
  const checked = handler.schema && (await validate(handler.schema, sent.payload));
  if (checked instanceof Error) throw checked;
  const event = checked ? { ...sent, payload: checked.value } : sent;
  const entity = entityOf(handler, call);
  // The provider reads a webhook as it was sent. A schema may have dropped fields, and a refresh is not a webhook.
  async function askVendor() {
    const basis = sent.origin === "refresh" ? await tools.readBasis?.(sent.id) : undefined;
    const webhook = basis ? withPayload(basis) : sent;
    return fetchCurrent(handler.source, directory, { event: webhook, entity, signal: signal() });
  }
  const current = tools.fetchCurrent ?? askVendor;
  const fields = { event, entity, previousStatus, tx, attempt, replay, idempotencyKey, log, fetchCurrent: current };
  const context: RunContext = withLazySignal(fields, signal);
  const { run } = handler;
  return typeof run === "function" ? run(context) : forwardEvent(resolveTarget(run, handler.name, directory), context);
}

/** Like `callHandler`, for `runBatch`. Throws an `InvalidRunsError`, and calls nothing, if a run does not fit the schema. */
export async function callBatchHandler(handler: Handler, calls: readonly Call[], { tx, signal, log }: CallTools) {
  const runs = calls.map((call): BatchRun => {
    const { event, attempt, replay, idempotencyKey } = call;
    return { event: withPayload(event), entity: entityOf(handler, call), attempt, replay, idempotencyKey };
  });
  if (handler.schema) {
    const problems: (Error | undefined)[] = [];
    for (const { event } of runs) {
      const checked = await validate(handler.schema, event.payload);
      problems.push(checked instanceof Error ? checked : undefined);
      if (!(checked instanceof Error)) event.payload = checked.value;
    }
    if (problems.some(Boolean)) throw new InvalidRunsError(problems);
  }
  return handler.runBatch?.({ runs, tx, signal: signal(), log });
}
