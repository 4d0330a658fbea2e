import { type Handler, type Payload, PermanentError, parsePayload, type RunContext } from "@hookwell/core";
import type { ClaimedRun } from "@hookwell/db";
import { fetchCurrent, resolveApiKey } from "./fetch-current.ts";
import { forwardEvent, resolveTarget } from "./forward.ts";

/** Stops start-up for a secret that a handler will need. */
export function checkHandlerSecrets(handler: Handler, directory: string): void {
  if (typeof handler.run === "function") resolveApiKey(handler.source, directory);
  else resolveTarget(handler.run, handler.name, directory);
}

async function validate({ schema }: Handler, payload: Payload): Promise<Payload> {
  if (!schema) return payload;
  const result = await schema["~standard"].validate(payload);
  if (!result.issues) return result.value;
  const problems = result.issues.slice(0, 5).map(({ path = [], message }) => {
    const steps = path.map((step) => String(typeof step === "object" ? step.key : step));
    return `${["payload", ...steps].join(".")}: ${message}`;
  });
  throw new PermanentError(`The payload does not fit the handler's schema. ${problems.join("; ")}`);
}

export type Call = Pick<ClaimedRun, "event" | "entity" | "previousStatus" | "attempt" | "replay" | "idempotencyKey">;

export interface CallTools extends Pick<RunContext, "tx" | "signal" | "log"> {
  /** Where relative secret files are. */
  directory: string;
  fetchCurrent?: RunContext["fetchCurrent"];
}

/** Builds a handler's context and calls it. It needs no server. */
export async function callHandler(handler: Handler, call: Call, tools: CallTools): Promise<unknown> {
  const { attempt, replay, idempotencyKey, previousStatus } = call;
  const { tx, signal, log, directory } = tools;
  const sent = { ...call.event, payload: parsePayload(call.event.body, call.event.headers) };
  const event = { ...sent, payload: await validate(handler, sent.payload) };
  const entity = call.entity && handler.subscription.entityKind ? { ...call.entity, previousStatus } : call.entity;
  const context: RunContext = {
    event,
    entity,
    previousStatus,
    tx,
    attempt,
    replay,
    idempotencyKey,
    signal,
    log,
    // The provider reads the payload as it was sent, since a schema may have dropped fields.
    fetchCurrent:
      tools.fetchCurrent ?? (() => fetchCurrent(handler.source, directory, { event: sent, entity, signal })),
  };
  const { run } = handler;
  return typeof run === "function" ? run(context) : forwardEvent(resolveTarget(run, handler.name, directory), context);
}
