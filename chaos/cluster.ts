import { fileURLToPath } from "node:url";
import { migrateAll } from "@hookwell/local";
import type postgres from "postgres";
import type { Report } from "./findings.ts";
import { PostgresProxy } from "./proxy.ts";
import { type Backend, type Program, type Rig, type Role, type Server, within } from "./rig/index.ts";

const CONFIG = fileURLToPath(new URL("./hookwell.config.ts", import.meta.url));
const EXIT_DEADLINE_MS = 60_000;

/** A place in the deployment, which one process after another fills. */
export interface Member {
  proxy: PostgresProxy;
  program: Program;
  /** Where an ingest takes deliveries, while it is up. */
  url: string | undefined;
  /** Deliveries under way, each of which says whether it got a reply. */
  deliveries: Set<Promise<boolean>>;
  /** Signals at once, and resolves when the process has ended. */
  stop(signal: "SIGKILL" | "SIGTERM"): Promise<void>;
  start(): Promise<void>;
}

export interface Cluster {
  postgres: Server;
  redis: Server | undefined;
  /** Straight to Postgres, past the proxies. */
  sql: postgres.Sql;
  ingests: Member[];
  workers: Member[];
}

/** Two ingests and two workers, each behind a proxy of its own to Postgres. */
export async function startCluster(rig: Rig, backend: Backend, report: Report): Promise<Cluster> {
  const [postgres, redis] = await Promise.all([
    rig.postgres({ max_connections: 200 }),
    backend === "redis" ? rig.redis() : undefined,
  ]);
  await migrateAll(postgres.url, backend);
  const sql = rig.connect(postgres.url);
  // No unique constraint, so that a doubled effect shows.
  await sql`
    create table effects (
      n bigserial, handler text, run text, key text, entity text, status text, conflict boolean, previous_status text
    )`;

  async function join(role: Role): Promise<Member> {
    const proxy = new PostgresProxy(postgres.url);
    rig.onClose(() => proxy.close());
    const env = { DATABASE_URL: await proxy.listen(), REDIS_URL: redis?.url, HOOKWELL_QUEUE: backend };
    const signalled = new WeakSet<Program>();
    const complain = (program: Program, what: string) =>
      report("exits", `${role} ${what}:\n${program.output.slice(-1500)}`);

    function launch() {
      const { program, ready } = rig.hookwell(role, { config: CONFIG, env });
      void program.exited.then((how) => {
        if (signalled.has(program) || rig.closed) return;
        complain(program, `ended by itself (${how})`);
        member.url = undefined;
      });
      return { program, ready };
    }

    const first = launch();
    const member: Member = {
      proxy,
      program: first.program,
      url: undefined,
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
        const { program, ready } = launch();
        member.program = program;
        member.url = (await ready).url;
      },
    };
    member.url = (await first.ready).url;
    return member;
  }

  const pair = (role: Role) => Promise.all([join(role), join(role)]);
  const [ingests, workers] = await Promise.all([pair("ingest"), pair("worker")]);
  return { postgres, redis, sql, ingests, workers };
}
