// The connections behind `sync` and `waitFor`. They are apart from a worker's, because the process may have none.
import { tryRead } from "@hookwell/core";
import { checkDatabase, checkFormat, closeDatabase, Keyring, openDatabase } from "@hookwell/db";
import { Queues } from "@hookwell/queue";
import {
  encryptionKeys,
  type Lifecycle,
  type Log,
  type Project,
  requireDatabaseUrl,
  requireServers,
  warnSparingly,
} from "@hookwell/service";
import { EntityCalls } from "@hookwell/sync";
import type { CheckedOptions } from "./options.ts";

export async function openEntityCalls(lifecycle: Lifecycle, project: Project, options: CheckedOptions, log: Log) {
  const keyring = new Keyring(encryptionKeys(project));
  const sql = openDatabase(requireDatabaseUrl(options.databaseUrl), {
    name: "sync",
    connections: 3,
    timeoutSeconds: 10,
  });
  // The queue is optional, because a worker that nothing wakes finds the run within a second.
  const settings = tryRead(() => requireServers(options).queue);
  const queues = settings && new Queues(settings, warnSparingly(log, "the queue cannot be used"));
  lifecycle.onStop(async () => {
    await lifecycle.drain(project.config.shutdownMs);
    await Promise.all([queues?.close(), closeDatabase(sql)]);
  });

  await checkDatabase(sql);
  // It writes what admin's operations write.
  await checkFormat(sql, "admin");
  await queues?.waitForFirstAttempt();
  await queues?.chooseKeys(sql);
  return new EntityCalls({ ...project, sql, keyring, queues, stopping: lifecycle.stopping });
}
