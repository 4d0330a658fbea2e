/**
 * One connection that listens for new jobs on behalf of all of a process's BullMQ workers, which would each open their
 * own. Every few seconds it also asks which queues have work. That one query replaces each worker's polling, makes up
 * for notifications missed while reconnecting, and is the request by which a silently dropped connection is noticed.
 */
import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type pg from "pg";

const CHANNEL = "bullmq_jobs";
const POLL_MS = 2000;
const RECONNECT_MS = 500;

const FIND_WORK = `
  select * from (
    select q.name,
      exists (select from job where queue = q.name and state = 'waiting')
        or exists (select from job where queue = q.name and state = 'delayed' and process_at_ms <= $2) as due,
      exists (select from job where queue = q.name and state = 'active' and locked_until_ms < $2) as stalled
    from unnest($1::text[]) as q (name)
  ) queues where due or stalled`;

export class JobListener {
  readonly #newClient: () => pg.Client;
  readonly #onError: (error: Error) => void;
  readonly #subscribers = new Map<string, EventEmitter>();
  readonly #closing = new AbortController();
  #stalled = new Set<string>();
  #running: Promise<void> | undefined;

  constructor(newClient: () => pg.Client, onError: (error: Error) => void) {
    this.#newClient = newClient;
    this.#onError = onError;
  }

  /** Emits pg's `notification` event when the queue may have a job. The first call opens the connection. */
  subscribe(queue: string): EventEmitter {
    const subscriber = this.#subscribers.get(queue) ?? new EventEmitter();
    this.#subscribers.set(queue, subscriber);
    this.#running ??= this.#keepListening();
    return subscriber;
  }

  /** Whether, at the last poll, the queue had an active job whose lock had expired. */
  hasStalledJobs(queue: string): boolean {
    return this.#stalled.has(queue);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#running;
  }

  #wake(queue: string): void {
    this.#subscribers.get(queue)?.emit("notification", { channel: CHANNEL, payload: queue });
  }

  async #keepListening(): Promise<void> {
    const { signal } = this.#closing;
    while (!signal.aborted) {
      const client = this.#newClient();
      await this.#listen(client).catch((error) => signal.aborted || this.#onError(error));
      void client.end();
      await sleep(RECONNECT_MS, undefined, { signal }).catch(() => {});
    }
  }

  /** Ends only by throwing: when the connection is lost, or the listener is closed. */
  async #listen(client: pg.Client): Promise<never> {
    const lost = new AbortController();
    const signal = AbortSignal.any([lost.signal, this.#closing.signal]);
    client.on("error", (error) => lost.abort(error));
    client.on("notification", ({ payload = "" }) => this.#wake(payload));
    await client.connect();
    // The table is usually tiny, and reading all of it once for each queue would look cheap to the planner.
    await client.query(`listen ${CHANNEL}; set enable_seqscan = off; set jit = off`);
    for (;;) {
      const values = [[...this.#subscribers.keys()], Date.now()];
      const { rows } = await client.query<{ name: string; due: boolean; stalled: boolean }>(FIND_WORK, values);
      this.#stalled = new Set(rows.filter((row) => row.stalled).map((row) => row.name));
      for (const { name, due } of rows) if (due) this.#wake(name);
      await sleep(POLL_MS, undefined, { signal }).catch(() => signal.throwIfAborted());
    }
  }
}
