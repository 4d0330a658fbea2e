/**
 * Finds connections that the network dropped without closing them. TCP takes about 15 minutes to notice this. A timeout
 * cannot be used, because a handler or a migration may run a slow query. So when a request has had no answer for a few
 * seconds, a new connection asks Postgres what that backend is doing. If the backend is gone, or is waiting for us, the
 * connection is dead. The backend is then ended too, because it may hold locks that others need.
 */
import type { Socket } from "node:net";
import type postgres from "postgres";
import { type SocketEvents, WatchedSocket } from "./watched-socket.ts";

const CHECK_EVERY_MS = 250;
const SUSPECT_AFTER_MS = 2500;
const ASK_EVERY_MS = 2000;

/** Time for a reply that was already on its way when Postgres was asked. */
const GRACE_MS = 300;

/** A large request may still be travelling. This allows 1 MB a second. */
const BYTES_PER_MS = 1000;

/** Backends to end once Postgres can be reached. Past this, the oldest are left to Postgres's own timeouts. */
const MAX_ORPHANS = 500;

export interface WatchdogParts extends SocketEvents {
  /** Runs the work on a new connection. Returns undefined behind a pooler, where process ids mean nothing. */
  ask<Result>(work: (sql: postgres.Sql) => Promise<Result>): Promise<Result | undefined>;
}

interface Watched {
  connection: WatchedSocket;
  pooled: boolean;
}

const isSuspect = ({ unansweredBytes, quietSince }: WatchedSocket, now: number) =>
  unansweredBytes > 0 && now - quietSince > SUSPECT_AFTER_MS + unansweredBytes / BYTES_PER_MS;

const destroyAsSilent = (connection: WatchedSocket) =>
  connection.destroy("CONNECTION_SILENT", "The network dropped the connection to Postgres without closing it.");

async function findWorking(sql: postgres.Sql, suspects: WatchedSocket[]): Promise<number[]> {
  const rows = await sql<{ pid: number }[]>`
    select pid from pg_stat_activity
    where pid = any (${suspects.map(({ pid }) => pid ?? 0)}::int[]) and wait_event_type is distinct from 'Client'`;
  return rows.map(({ pid }) => pid);
}

/**
 * The start time guards against a process id that has been reused, or that belongs to another server. A backend that
 * waits for a synchronous standby is spared, because ending it would show a commit that the standby does not have.
 */
async function endBackends(sql: postgres.Sql, orphans: WatchedSocket[]): Promise<void> {
  const ages = orphans.map(({ openedAt }) => (performance.now() - openedAt) / 1000);
  await sql`
    select pg_terminate_backend(pid)
    from pg_stat_activity join unnest(${orphans.map(({ pid }) => pid ?? 0)}::int[], ${ages}::float8[]) o (pid, age) using (pid)
    where usename = session_user and application_name like 'hookwell-%' and wait_event is distinct from 'SyncRep'
      and abs(date_part('epoch', clock_timestamp() - backend_start) - age) < 2`;
}

export class Watchdog {
  readonly #parts: WatchdogParts;
  readonly #watched = new Set<Watched>();
  #orphans: WatchedSocket[] = [];
  #timer: NodeJS.Timeout | undefined;
  #nextAskAt = 0;

  constructor(parts: WatchdogParts) {
    this.#parts = parts;
  }

  /** Postgres is not asked about a connection that is `pooled`, so only timeouts show that it is dead. */
  watch(socket: Socket, pooled: boolean): void {
    const watched = { connection: new WatchedSocket(socket, this.#parts), pooled };
    this.#watched.add(watched);
    this.#timer ??= setInterval(() => this.#checkAll(), CHECK_EVERY_MS).unref();
    socket.once("close", () => this.#onClose(watched));
  }

  #onClose(closed: Watched): void {
    const now = performance.now();
    this.#watched.delete(closed);
    if (this.#watched.size === 0) {
      clearInterval(this.#timer);
      this.#timer = undefined;
    }
    closed.connection.poll(now);
    if (!isSuspect(closed.connection, now)) return;

    // This connection was closed while it waited for an answer. Other silent connections are probably dead too.
    this.#parts.onRouteInDoubt();
    if (!closed.pooled) this.#orphans = [...this.#orphans.slice(1 - MAX_ORPHANS), closed.connection];
    for (const { connection, pooled } of this.#watched) {
      connection.poll(now);
      const isIdleSince = connection.isIdle && now - connection.quietSince > SUSPECT_AFTER_MS;
      // Behind a pooler, Postgres cannot be asked, so this is the only sign that a waiting connection is dead.
      if (isIdleSince || (pooled && isSuspect(connection, now))) destroyAsSilent(connection);
    }
  }

  #checkAll(): void {
    const now = performance.now();
    const suspects: WatchedSocket[] = [];
    for (const { connection, pooled } of this.#watched) {
      connection.poll(now);
      if (!isSuspect(connection, now)) continue;
      if (connection.isEnding) destroyAsSilent(connection);
      else if (!pooled) suspects.push(connection);
    }
    if (now < this.#nextAskAt || suspects.length + this.#orphans.length === 0) return;
    this.#nextAskAt = Number.POSITIVE_INFINITY;
    // If Postgres cannot be asked, a new connection would fail too, so the suspects are left open.
    this.#investigate(suspects)
      .catch(() => this.#parts.onRouteInDoubt())
      .then((endedSome) => {
        // Another dropped connection may have looked busy only because it waited for the locks that are now free.
        this.#nextAskAt = performance.now() + (endedSome ? 0 : ASK_EVERY_MS);
      });
  }

  /** Closes the suspects that are dead. Returns whether there were any backends to end. */
  async #investigate(suspects: WatchedSocket[]): Promise<boolean> {
    const orphans = [...this.#orphans];
    await this.#parts.ask(async (sql) => {
      const working = suspects.length > 0 ? await findWorking(sql, suspects) : [];
      const stalled = suspects.filter(({ pid }) => !working.includes(pid ?? 0));
      if (stalled.length > 0) await new Promise((resolve) => setTimeout(() => setImmediate(resolve), GRACE_MS));
      const now = performance.now();
      for (const connection of stalled) connection.poll(now);
      const dead = stalled.filter((connection) => isSuspect(connection, now));
      for (const connection of dead) destroyAsSilent(connection);
      orphans.push(...dead);
      if (orphans.length > 0) await endBackends(sql, orphans);
    });
    this.#orphans = this.#orphans.filter((orphan) => !orphans.includes(orphan));
    return orphans.length > 0;
  }
}
