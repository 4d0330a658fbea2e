// The crash test's Postgres and Redis. Processes reach them through relays, so that one address survives a failover.
import { execFile } from "node:child_process";
import { chmodSync, chownSync, mkdirSync, statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Sql } from "postgres";
import {
  failOverRedis,
  type Relay,
  type Rig,
  replicateRedis,
  type Server,
  sleep,
  until,
} from "../tests/harness/rig/index.ts";

const run = promisify(execFile);

const SETTINGS = {
  // A silently dropped connection keeps its slot.
  max_connections: 400,
  // Enough for a new standby to catch up from.
  wal_keep_size: "128MB",
  // A server that is killed and never restarted would leave files in /dev/shm.
  dynamic_shared_memory_type: "mmap",
};

/** Postgres crashes if it cannot write its log, so the log's files are made as small as the limit of a "full" disk. */
const FULL_DISK_MEGABYTES = 1;

export class Database {
  primary: Server;
  /** To the current primary, past the processes' proxies. */
  readonly sql: Sql;
  readonly #rig: Rig;
  readonly #relays: Relay[];
  #generation = 0;

  private constructor(rig: Rig, primary: Server, relay: Relay) {
    this.#rig = rig;
    this.primary = primary;
    this.#relays = [relay];
    this.sql = rig.connect(relay.url);
  }

  static async start(rig: Rig): Promise<Database> {
    const primary = await rig.postgres(SETTINGS, "postgres-0", [`--wal-segsize=${FULL_DISK_MEGABYTES}`]);
    return new Database(rig, primary, await rig.relay(primary.url));
  }

  async addRelay(): Promise<Relay> {
    const relay = await this.#rig.relay(this.primary.url);
    this.#relays.push(relay);
    return relay;
  }

  /** Resolves once `sql` works, since a connection that a fault has ended fails one query. */
  async reachable(): Promise<void> {
    await until(() => Promise.all([this.sql`select`, this.sql`select`]).catch(() => false));
  }

  #folder(generation: number): string {
    return join(this.#rig.directory, `postgres-${generation}`);
  }

  /** The user that Postgres runs as, which under root is not this process's. */
  get #owner(): { uid: number; gid: number } {
    const { uid, gid } = statSync(join(this.#folder(this.#generation), "data"));
    return { uid, gid };
  }

  /** Copies the running primary to the folder of the next one. */
  async backUp(...moreFlags: string[]): Promise<void> {
    const owner = this.#owner;
    const data = join(this.#folder(this.#generation + 1), "data");
    mkdirSync(data, { recursive: true });
    chmodSync(data, 0o700);
    chownSync(data, owner.uid, owner.gid);
    const { port, username, password } = new URL(this.primary.url);
    const env = { PATH: process.env.PATH, PGHOST: "127.0.0.1", PGPORT: port, PGUSER: username, PGPASSWORD: password };
    const flags = ["--checkpoint=fast", "--no-sync", "--no-manifest", ...moreFlags];
    await run("pg_basebackup", [`--pgdata=${data}`, ...flags], { ...owner, env, cwd: "/" });
  }

  /** Replaces the primary with that copy, at the same address. Returns a function that reads the old one, once. */
  async restore() {
    const [replaced, folder] = [this.primary, this.#folder(this.#generation++)];
    replaced.kill();
    this.primary = await this.#rig.postgres(SETTINGS, `postgres-${this.#generation}`);
    for (const relay of this.#relays) relay.pointAt(this.primary.url);
    await this.reachable();
    return async (query: string) => {
      await replaced.restart();
      const rows = await this.#rig.connect(replaced.url).unsafe(query);
      replaced.kill();
      void rm(folder, { recursive: true, force: true });
      return rows;
    };
  }

  /** Copies the primary to a new standby, and resolves once no commit is acknowledged without that standby. */
  async addSynchronousStandby(): Promise<Server> {
    const { sql } = this;
    await this.backUp("--write-recovery-conf");
    const standby = await this.#rig.postgres(SETTINGS, `postgres-${this.#generation + 1}`);

    async function waitFor(condition: ReturnType<Sql["unsafe"]>): Promise<void> {
      if (await until(async () => (await sql`select from pg_stat_replication where ${condition}`).length > 0)) return;
      throw new Error("The standby did not catch up.");
    }
    // Commits would wait for a standby that is still far behind.
    await waitFor(sql.unsafe("state = 'streaming'"));
    await sql`alter system set synchronous_standby_names = '*'`;
    await sql`select pg_reload_conf()`;
    await waitFor(sql.unsafe("sync_state = 'sync'"));
    // Each backend takes up the setting by itself, and nothing shows when the last one has.
    await sleep(500);
    const [now] = await sql`select pg_current_wal_lsn() as lsn`;
    await waitFor(sql.unsafe(`flush_lsn >= '${now?.lsn}'`));
    return standby;
  }

  /** Kills the primary and points its address at the standby, which stays read-only for `delayMs` more. */
  async promote(standby: Server, delayMs: number): Promise<void> {
    this.primary.kill();
    this.primary = standby;
    for (const relay of this.#relays) relay.pointAt(standby.url);
    await Promise.all([sleep(delayMs), this.reachable()]);
    const [result] = await this.sql`select pg_promote() as promoted`;
    if (!result?.promoted) throw new Error("The standby was not promoted.");
    void rm(this.#folder(this.#generation++), { recursive: true, force: true });
  }

  /**
   * Stands in for a full disk without needing root: the kernel refuses Postgres every write past a file's first
   * megabyte. Tables cannot grow and changed pages cannot be saved, while reads go on.
   */
  async setDiskFull(isFull: boolean): Promise<void> {
    const limit = `--fsize=${isFull ? FULL_DISK_MEGABYTES * 2 ** 20 : "unlimited"}:`;
    // A backend may end before its turn comes.
    const script = `for pid; do prlimit ${limit} --pid $pid || true; done`;
    const apply = (ids: number[]) => run("sh", ["-c", script, "sh", ...ids.map(String)], { ...this.#owner, cwd: "/" });
    // The parent goes first, so that a backend that starts meanwhile inherits the new limit.
    await apply(this.primary.processIds().slice(0, 1));
    await apply(this.primary.processIds().slice(1));
  }
}

export class RedisPair {
  primary: Server;
  #replica: Server;
  readonly relay: Relay;

  private constructor([primary, replica]: [Server, Server], relay: Relay) {
    this.primary = primary;
    this.#replica = replica;
    this.relay = relay;
  }

  static async start(rig: Rig): Promise<RedisPair> {
    const pair = await rig.redisPair();
    return new RedisPair(pair, await rig.relay(pair[0].url));
  }

  /** The replica needs a moment after the primary has been killed. */
  inStep(): Promise<void> {
    return replicateRedis(this.primary, this.#replica);
  }

  async failOver(): Promise<void> {
    await failOverRedis(this.primary, this.#replica);
    [this.primary, this.#replica] = [this.#replica, this.primary];
    this.relay.pointAt(this.primary.url);
  }
}
