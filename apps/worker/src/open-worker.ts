// The parts that a process needs to dispatch events and run handlers, and how it registers them in Postgres. A worker
// uses them until it stops, and a drain for the length of each call.
import { findSchedules, registerSchedules } from "@hookwell/catch-up";
import { type AnyHandler, retentionOf, SetupError, withKey } from "@hookwell/core";
import {
  checkDatabase,
  checkFormat,
  type Database,
  endFrozenSessions,
  Keyring,
  prepareIfDirect,
  recordObjectKinds,
  refuseRenamedSources,
  UnreadableError,
} from "@hookwell/db";
import type { Queues } from "@hookwell/queue";
import { Readings } from "@hookwell/reindex";
import { recordRetentions } from "@hookwell/retention";
import { encryptionKeys, resolveApiKey, type ServiceOptions, settlesWithin, warnSparingly } from "@hookwell/service";
import type { Registry } from "prom-client";
import { AttemptTally } from "./attempt-tally.ts";
import { recordApiModes } from "./dispatch/api-modes.ts";
import type { ChildSetUp } from "./isolation/messages.ts";
import { createReporter, type Observers } from "./reporter.ts";
import { inProcessAttempts } from "./run/attempt.ts";
import { checkHandlerSecrets } from "./run/call-handler.ts";
import { HandlerDatabases } from "./run/handler-databases.ts";
import { Lease } from "./schedule/lease.ts";

/** How long start-up waits to hear whether a client reaches the wrong database. After that, only its handlers wait. */
const FIRST_CHECK_MS = 3000;

/** Returns the handlers that `only` names, or else all. Throws a SetupError if a secret that they need is missing. */
export function chooseHandlers(
  { config, directory }: ServiceOptions,
  configured: readonly AnyHandler[],
  only: readonly string[] | undefined,
): readonly AnyHandler[] {
  const names = configured.map((handler) => handler.name);
  const unknown = only?.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw new SetupError(`\`only\` names "${unknown}", but the config has ${names.join(", ") || "no handlers"}.`);
  }
  const handlers = configured.filter((handler) => only?.includes(handler.name) ?? true);
  for (const handler of handlers) checkHandlerSecrets(handler, directory);
  for (const source of config.sources) if (source.options.refresh) resolveApiKey(source, directory);
  for (const { source } of findSchedules(config)) resolveApiKey(source, directory);
  return handlers;
}

/** What the caller opens, and later closes. */
interface Given {
  sql: Database;
  leaseSql: Database;
  queues: Queues;
  registry: Registry;
  /** All the handlers of the config. They are registered, and dispatch creates their runs. */
  configured: readonly AnyHandler[];
  /** Those that this process may run. */
  handlers: readonly AnyHandler[];
  onDemand: boolean;
}

export type OpenWorker = ReturnType<typeof openWorker>;

/** It connects to nothing. */
export function openWorker(options: ServiceOptions & Observers, given: Given) {
  const { config, configFile, directory, databaseUrl, log } = options;
  const { sql, leaseSql, queues, registry, configured, handlers, onDemand } = given;
  const { sources, leaseMs } = config;

  const warnOfCall = warnSparingly(log, "a call to Postgres or the queue failed, and will be tried again");
  const warnOfKey = warnSparingly(log, "work is waiting, because it cannot be decrypted");
  const onError = (error: unknown) => (error instanceof UnreadableError ? warnOfKey : warnOfCall)(error);

  const keyring = new Keyring(encryptionKeys(options));
  const databases = new HandlerDatabases(handlers, { sql, config, databaseUrl, log, onDemand });
  const readings: Readings = new Readings(sources, { sql, keyring, log, announce: () => lease.renew(), onError });
  const serves = new Set<string>();
  const subscriptions = configured.map((handler) => withKey(handler.subscription));
  const announced = { serves, subscriptions, deploys: readings.deploys, databaseProblems: databases.problems };
  const lease = new Lease(leaseSql, { keyring, leaseMs, onDemand, ...announced });
  const tally = new AttemptTally();
  const retentions = new Map(sources.map((source) => [source.name, retentionOf(config, source)]));
  const childSetUp: ChildSetUp | undefined = configFile
    ? { configFile, databaseUrl, logLevel: log.level, handlers: handlers.map(({ name }) => name) }
    : undefined;

  /** Checks the clients of these handlers, and from now on tells Postgres that this process runs them. */
  async function serve(some: readonly AnyHandler[], waitMs = FIRST_CHECK_MS): Promise<void> {
    const checking = Promise.all(some.map(({ name }) => databases.start(name)));
    if (await settlesWithin(Math.min(waitMs, FIRST_CHECK_MS), checking)) await checking;
    for (const { name } of some) serves.add(name);
  }

  /** Throws a SetupError if this config may not work on the database. */
  async function check(): Promise<void> {
    await checkDatabase(sql);
    await checkFormat(sql, "worker");
    await refuseRenamedSources(sql, sources);
    await prepareIfDirect(databases.pool.sql);
  }

  /** Makes this config the newest deploy. Returns the sources whose `objects` option has changed. */
  async function deploy() {
    // The steps below could wait for their locks.
    await endFrozenSessions(sql, leaseMs);
    await registerSchedules(sql, config);
    await recordRetentions(sql, retentions);
    // Register the handlers before any dispatch or reindex, so that they miss no event.
    await lease.renew();
    await readings.deploy();
    await recordApiModes(sql, sources, directory);
    return recordObjectKinds(sql, sources);
  }

  return {
    ...{ config, directory, log, sql, queues, handlers, sources, leaseMs, onError },
    ...{ keyring, databases, readings, lease, tally, retentions, childSetUp },
    reporter: createReporter(log, registry, tally, { sources, handlers }, options),
    startAttempt: inProcessAttempts({ sql, keyring, databases, log, directory, configured }),
    serve,
    check,
    deploy,
  };
}
