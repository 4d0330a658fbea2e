import { fileURLToPath } from "node:url";
import { migrateAll, type SignedDelivery } from "@hookwell/local";
import { type Backend, type Program, type Rig, type Role, within } from "../tests/harness/rig/index.ts";
import { type AppDatabase, startAppDatabases } from "./apps/app-database.ts";
import type { Version } from "./deploys/configs.ts";
import type { Report } from "./findings.ts";
import { PostgresProxy } from "./proxy.ts";
import { Database, RedisPair } from "./servers.ts";
import type { Mail } from "./settings.ts";

const CONFIG = fileURLToPath(new URL("./hookwell.config.ts", import.meta.url));
const EXIT_DEADLINE_MS = 60_000;

/** One position in the deployment. When its process is killed, a new process takes the position. */
export interface Member {
  /** Effects record it, to show which worker has resumed. */
  name: string;
  proxy: PostgresProxy;
  program: Program;
  /** The config that its next process starts with. */
  version: Version;
  /** Where an ingest takes deliveries, while it is up. */
  url: string | undefined;
  opsUrl: string;
  /** The events that an ingest has accepted as new. */
  accepted: number;
  /** While it is set, senders add each delivery that an ingest acknowledges. */
  journal?: SignedDelivery[];
  /** Deliveries under way, each of which says whether it got a reply. */
  deliveries: Set<Promise<boolean>>;
  /** Signals at once, and resolves when the process has ended. */
  stop(signal: "SIGKILL" | "SIGTERM"): Promise<void>;
  start(): Promise<void>;
}

interface Restore {
  /** When the backup began. */
  backedUpAt: number;
  /** When the last event that the backup lacked had been acknowledged again. */
  resentAt: number;
  /** The `attemptId` of each mail that was committed, in any database, before the backup began. */
  earlierMails: Set<string>;
  /** What handlers had enqueued and committed in the database that was replaced. */
  mails: Promise<Mail[]>;
}

export interface Cluster {
  database: Database;
  redis: RedisPair | undefined;
  apps: AppDatabase[];
  /** Each time that `database` was restored from a backup. */
  restores: Restore[];
  ingests: Member[];
  workers: Member[];
  report: Report;
}

/** Two ingests and two workers, each behind a proxy of its own to Postgres. `settings` are further variables. */
export async function startCluster(rig: Rig, backend: Backend, report: Report, settings = {}): Promise<Cluster> {
  const [apps, database, redis] = await Promise.all([
    startAppDatabases(rig),
    Database.start(rig),
    backend === "redis" ? RedisPair.start(rig) : undefined,
  ]);
  await migrateAll(database.primary.url, backend);
  // No unique constraint, so that a doubled effect shows.
  await database.sql`
    create table effects (
      n bigserial primary key, handler text, run text, key text, entity text, status text, conflict boolean, previous_status text,
      tenant text, worker text, mail text
    );
    create table amounts (amount real, is_exact boolean default false)`.simple();

  const appUrls = Object.fromEntries(apps.map(({ name, relay }) => [`CHAOS_${name.toUpperCase()}_URL`, relay.url]));

  async function join(role: Role, name: string): Promise<Member> {
    const proxy = new PostgresProxy(await database.addRelay());
    const env = {
      DATABASE_URL: proxy.url,
      REDIS_URL: redis?.relay.url,
      HOOKWELL_QUEUE: backend,
      CHAOS_MEMBER: name,
      ...appUrls,
      ...settings,
    };
    const signalled = new WeakSet<Program>();
    const complain = (program: Program, what: string) =>
      report("exits", `${role} ${what}:\n${program.output.slice(-1500)}`);

    function launch(version: Version) {
      const { program, ready } = rig.hookwell(role, { config: CONFIG, env: { ...env, CHAOS_VERSION: version } });
      void program.exited.then((how) => {
        if (signalled.has(program) || rig.closed) return;
        complain(program, `ended by itself (${how})`);
        member.url = undefined;
      });
      return { program, ready };
    }

    const first = launch("latter");
    const member: Member = {
      name,
      proxy,
      program: first.program,
      version: "latter",
      url: undefined,
      opsUrl: "",
      accepted: 0,
      deliveries: new Set(),
      async stop(signal) {
        const { program } = member;
        if (!program.running) return;
        signalled.add(program);
        member.url = undefined;
        const how = await within(EXIT_DEADLINE_MS, program.stop(signal));
        if (signal === "SIGTERM" && how !== 0) complain(program, `answered SIGTERM with ${how ?? "no exit"}`);
        await program.stop("SIGKILL");
      },
      async start() {
        const { program, ready } = launch(member.version);
        member.program = program;
        Object.assign(member, await ready);
      },
    };
    return Object.assign(member, await first.ready);
  }

  const pair = (role: Role) => Promise.all([join(role, "a"), join(role, "b")]);
  const [ingests, workers] = await Promise.all([pair("ingest"), pair("worker")]);
  return { database, redis, apps, restores: [], ingests, workers, report };
}
