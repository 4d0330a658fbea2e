// For a host with no process that keeps running. It does a worker's job during each call, and nothing between calls. It
// uses no queue, because it finds its work in Postgres, as a worker's poll does.
import { loadHandlers, type Source } from "@hookwell/core";
import type { Database } from "@hookwell/db";
import { Queues } from "@hookwell/queue";
import {
  createRegistry,
  type DrainCall,
  type Lifecycle,
  loadingUserCode,
  NO_QUEUE,
  type ServiceOptions,
  settlesWithin,
} from "@hookwell/service";
import { chooseHandlers, openWorker } from "../open-worker.ts";
import { RunTimes } from "./run-times.ts";
import { Session } from "./session.ts";
import type { OtherDuties } from "./work.ts";

/** With the caller's two, that makes four. A host may run many instances at once, and each has its own. */
const TX_CONNECTIONS = 2;

export interface DrainerOptions extends ServiceOptions {
  /** A pool of two connections. The caller closes it, after the drainer has stopped. */
  sql: Database;
  others: OtherDuties;
}

export type Drainer = Awaited<ReturnType<typeof openDrainer>>;

/** It connects to nothing before the first call. */
export async function openDrainer(lifecycle: Lifecycle, { sql, others, ...given }: DrainerOptions) {
  const config = { ...given.config, poolSize: Math.min(given.config.poolSize, TX_CONNECTIONS) };
  const options = { ...given, config };
  const handlers = await loadingUserCode("The handlers", () => loadHandlers(config));
  const queues = new Queues(NO_QUEUE, () => {});
  const registry = createRegistry({});
  const parts = { sql, leaseSql: sql, queues, registry, configured: handlers, handlers, onDemand: true };
  const worker = openWorker(options, parts);
  const runTimes = new RunTimes();
  let deployed: Promise<Source[]> | undefined;
  let session: Session | undefined;

  async function deploy(call: DrainCall): Promise<Source[]> {
    await worker.check();
    await serve(call);
    return worker.deploy();
  }

  /** A client that is slow to answer gets half of the time. Its handlers then start as soon as it does. */
  const serve = (call: DrainCall) => worker.serve(call.handlers, (call.stopAt - performance.now()) / 2);

  /** Resolves when the call has joined a session. It is the call's `result` that says how it ended. */
  async function start(call: DrainCall, only: readonly string[] | undefined): Promise<void> {
    call.handlers = chooseHandlers(options, handlers, only);
    if (call.isComplete) worker.lease.noteDrain();
    const isFirst = deployed === undefined;
    deployed ??= deploy(call).catch((error) => {
      deployed = undefined;
      throw error;
    });
    const unfilled = await deployed;
    if (!isFirst) await serve(call);
    while (session && !session.isOpen && !call.hasEnded) {
      const ending: Session = session;
      await ending.ended;
      if (session === ending) session = undefined;
    }
    if (call.hasEnded || lifecycle.stopping.aborted) call.end();
    else if (session) session.join(call);
    else session = new Session({ worker, unfilled, others }, runTimes, call);
  }

  lifecycle.onStop(async () => {
    const marginMs = Math.min(config.shutdownMs / 4, 2000);
    session?.stop(performance.now() + config.shutdownMs - 2 * marginMs);
    await settlesWithin(config.shutdownMs - marginMs, Promise.allSettled([session?.ended, deployed]));
    await settlesWithin(marginMs / 2, Promise.allSettled([deployed && worker.lease.end(), worker.databases.close()]));
  });

  return { handlers, start };
}
