// The connections behind `sync` and `waitFor`. They are apart from a worker's, because the process may have none.

import { type AnyHandler, type SourcedEntityName, tryRead } from "@hookwell/core";
import {
  checkDatabase,
  checkFormat,
  closeDatabase,
  type Database,
  findEntityRef,
  Keyring,
  openDatabase,
  readWorkerStatus,
} from "@hookwell/db";
import { Queues } from "@hookwell/queue";
import {
  DrainCall,
  encryptionKeys,
  type Lifecycle,
  type Log,
  MOST_RELEASE_MS,
  type Project,
  requireDatabaseUrl,
  requireServers,
  warnSparingly,
} from "@hookwell/service";
import { EntityCalls } from "@hookwell/sync";
import type { CheckedOptions } from "./options.ts";

interface Parts {
  project: Project;
  options: CheckedOptions;
  log: Log;
  /** A pool to use in place of its own. */
  sharedSql: Database | undefined;
  drain(call: DrainCall, choose: (all: readonly AnyHandler[]) => string[]): Promise<unknown>;
}

export async function openEntityCalls(lifecycle: Lifecycle, { project, options, log, sharedSql, drain }: Parts) {
  const keyring = new Keyring(encryptionKeys(project));
  const sql =
    sharedSql ??
    openDatabase(requireDatabaseUrl(options.databaseUrl), {
      name: "sync",
      connections: 3,
      timeoutSeconds: 10,
    });
  // The queue is optional, because a worker that nothing wakes finds the run within a second.
  const settings = tryRead(() => requireServers(options).queue);
  const queues = settings && new Queues(settings, warnSparingly(log, "the queue cannot be used"));
  lifecycle.onStop(async () => {
    await lifecycle.drain(project.config.shutdownMs);
    await Promise.all([queues?.close(), !sharedSql && closeDatabase(sql)]);
  });

  await checkDatabase(sql);
  // It writes what admin's operations write.
  await checkFormat(sql, "admin");
  await queues?.waitForFirstAttempt();
  await queues?.chooseKeys(sql);

  /** Only in an installation that relies on drains. Elsewhere, this process may not be meant to run handlers. */
  async function runHandlers(entity: SourcedEntityName, forMs: number, over: AbortSignal): Promise<void> {
    if ((await readWorkerStatus(sql)).lastDrainSeconds === null) return;
    const ref = await findEntityRef(sql, entity);
    if (!ref || over.aborted) return;
    const call = new DrainCall(forMs + MOST_RELEASE_MS, ref);
    over.addEventListener("abort", () => call.stopBy(0));
    const isWaitedFor = ({ subscription: { source, entityKind, timer } }: AnyHandler) =>
      source === entity.source && entityKind === entity.kind && !timer;
    await drain(call, (all) => all.filter(isWaitedFor).map(({ name }) => name));
  }
  // The answer is stored, so a failure here only leaves it to the next drain.
  const warn = warnSparingly(log, "sync could not run the entity's handlers");
  return new EntityCalls({
    ...project,
    sql,
    keyring,
    queues,
    runHandlers: (...given) => runHandlers(...given).catch(warn),
    stopping: lifecycle.stopping,
  });
}
