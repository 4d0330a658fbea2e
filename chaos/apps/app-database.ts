// The app's own databases: a second Postgres and MariaDB. Handlers write to them with receipts, through clients that
// have their default settings.
import { createPool } from "mysql2/promise";
import { findMysql, type Link, type Relay, type Rig, type Server, trapCommits } from "../../tests/harness/rig/index.ts";

// biome-ignore lint/suspicious/noExplicitAny: as in the drivers' own types
type Rows = Record<string, any>[];

const EFFECT_COLUMNS = `handler text, run text, event_key text, entity text, status text, conflict boolean,
  previous_status text, worker text, mail text`;

export class AppDatabase {
  /** It begins the names of its handlers, and of its variable. */
  readonly name: "postgres" | "mysql";
  readonly title: string;
  readonly primary: Server;
  readonly relay: Relay;
  readonly query: (text: string) => Promise<Rows>;
  readonly #writing = new Set<Link>();
  #onCommit: (() => void) | undefined;

  constructor(parts: Pick<AppDatabase, "name" | "title" | "primary" | "relay" | "query">) {
    ({ name: this.name, title: this.title, primary: this.primary, relay: this.relay, query: this.query } = parts);
    trapCommits(this.relay, { onCommit: (link) => this.#springs(link) });
    const trapping = this.relay.tap as NonNullable<Relay["tap"]>;
    this.relay.tap = (link) => {
      const { fromClient, fromServer } = trapping(link);
      link.client.on("close", () => this.#writing.delete(link));
      const follow = (chunk: Buffer) => {
        fromClient(chunk);
        const start = chunk.toString("latin1", 0, 60);
        if (start.includes("insert into effects")) this.#writing.add(link);
        else if (/rollback/i.test(start)) this.#writing.delete(link);
      };
      return { fromClient: follow, fromServer };
    };
  }

  /** Whether a handler has written, and its commit has not been answered. */
  get isMidWrite(): boolean {
    return [...this.#writing].some((link) => !link.isDropped);
  }

  /** Loses the reply to the next commit of a handler's writes. False if none came. */
  loseReply(deadlineMs: number): Promise<boolean> {
    return new Promise((resolve) => {
      const end = (wasLost: boolean) => {
        clearTimeout(timer);
        this.#onCommit = undefined;
        resolve(wasLost);
      };
      const timer = setTimeout(end, deadlineMs, false);
      this.#onCommit = () => end(true);
    });
  }

  #springs(link: Link): boolean {
    if (!this.#writing.delete(link) || !this.#onCommit) return false;
    this.#onCommit();
    return true;
  }
}

async function startPostgres(rig: Rig): Promise<AppDatabase> {
  const primary = await rig.postgres({ max_connections: 400, dynamic_shared_memory_type: "mmap" }, "app-postgres");
  const sql = rig.connect(primary.url);
  await sql.unsafe(`create table effects (n bigserial primary key, ${EFFECT_COLUMNS})`);
  const relay = await rig.relay(primary.url);
  return new AppDatabase({
    name: "postgres",
    title: "the app's Postgres",
    primary,
    relay,
    query: (text) => sql.unsafe(text),
  });
}

async function startMysql(rig: Rig): Promise<AppDatabase> {
  const primary = await rig.mysql();
  const pool = createPool({ uri: primary.url, connectionLimit: 2 });
  rig.onClose(() => pool.end());
  const query = async (text: string) => (await pool.query(text))[0] as Rows;
  await query(`create table effects (n bigint auto_increment primary key, ${EFFECT_COLUMNS})`);
  return new AppDatabase({ name: "mysql", title: "MariaDB", primary, relay: await rig.relay(primary.url), query });
}

/** Only the order of an effect is unique, so that a doubled one shows. */
export const startAppDatabases = (rig: Rig) =>
  Promise.all([startPostgres(rig), ...(findMysql() ? [startMysql(rig)] : [])]);
