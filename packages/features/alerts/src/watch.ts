// One round of alerting: check, decide what to say, store that, and send it. A message is stored before it is sent and
// removed afterwards, so a crash in between repeats it and never loses it.
import { randomUUID } from "node:crypto";
import type { Finding } from "@hookwell/core";
import { type Log, pause } from "@hookwell/service";
import { type Alert, keyOf } from "./alert.ts";
import { observe } from "./conditions.ts";
import type { Destination } from "./destinations/destination.ts";
import { afterSending, fillOutbox, nextDue } from "./outbox.ts";
import { send } from "./send.ts";
import { track } from "./track.ts";
import type { WatchTurn } from "./watch-turn.ts";

/** Slack accepts one message a second. */
const BETWEEN_MESSAGES_MS = 1000;
/** The rest wait for the next round, so that checking goes on. */
const MESSAGES_PER_ROUND = 10;

export interface Watch {
  turn: WatchTurn;
  check(): Promise<Finding[]>;
}

export interface WatchParts {
  /** Tells this deployment's incidents from those of another that uses the same destination. */
  deployment: string;
  log: Log;
  stopping: AbortSignal;
  /** Set for a single round, which ends with `stopping`, even during a request. */
  isOnSchedule?: boolean;
  now(): number;
  onCheckError(error: unknown): void;
}

async function findAlerts({ turn, check }: Watch, parts: WatchParts): Promise<Alert[]> {
  const { now, onCheckError } = parts;
  const findings = await check().catch(onCheckError);
  // If the check itself failed, nothing is known. In particular, no problem may be reported as ended.
  if (!findings) return [];
  const atMs = now();
  const { tracking, transitions } = track(turn.state.tracking, observe(findings), atMs, parts);
  turn.state.tracking = tracking;
  return transitions.map(({ type, condition, startedAtMs, deployment }) => {
    const incidentKey = `hookwell/${deployment}/${keyOf(condition)}`;
    return { ...condition, id: `alert_${randomUUID()}`, type, incidentKey, startedAtMs, atMs };
  });
}

async function sendNext({ state }: WatchTurn, destination: Destination, parts: WatchParts): Promise<void> {
  const { log, now, isOnSchedule, stopping } = parts;
  const outbox = state.outboxes[destination.name];
  const alert = nextDue(outbox, now());
  if (!outbox || !alert) return;
  const failure = await send(destination, alert, isOnSchedule ? stopping : undefined);
  state.outboxes[destination.name] = afterSending(outbox, failure, now());
  if (!failure) return;
  const fields = { destination: destination.name, reason: failure.reason, code: alert.code, about: alert.about };
  if (failure.isFinal) log.error(fields, "an alert was refused, and is dropped");
  else log.warn(fields, "an alert could not be sent, and will be tried again");
}

export async function runWatch(watch: Watch, destinations: readonly Destination[], parts: WatchParts): Promise<void> {
  const { turn } = watch;
  const { log, stopping, now } = parts;
  if (!(await turn.begin(now()))) return;

  const alerts = await findAlerts(watch, parts);
  const before = turn.state.outboxes;
  turn.state.outboxes = Object.fromEntries(
    destinations.map(({ name }) => [name, fillOutbox(before[name], alerts, now())]),
  );
  if (!(await turn.save())) return;
  for (const { type, code, about } of alerts)
    log[type === "started" ? "warn" : "info"]({ code, about }, `alert ${type}`);

  const isAnyDue = () => destinations.some(({ name }) => nextDue(turn.state.outboxes[name], now()));
  for (let sent = 0; sent < MESSAGES_PER_ROUND && isAnyDue(); sent++) {
    if (sent > 0) await pause(BETWEEN_MESSAGES_MS, stopping);
    if (stopping.aborted) return;
    await Promise.all(destinations.map((destination) => sendNext(turn, destination, parts)));
    if (!(await turn.save())) return;
  }
}
