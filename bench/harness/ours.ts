import { createHash, randomBytes, randomUUID } from "node:crypto";
import { fileURLToPath } from "node:url";
import { readingOf } from "@hookwell/core";
import { closeDatabase, Keyring, openDatabase, prepareIfDirect, storeDeliveries } from "@hookwell/db";
import { migrateAll } from "@hookwell/local";
import { toden } from "@hookwell/providers";
import { Queues } from "@hookwell/queue";
import { type Backend, type Program, type Role, within } from "../../tests/harness/rig/index.ts";
import type { HandlerName } from "../settings.ts";
import { makeChange } from "./changes.ts";
import type { Pipeline } from "./drain.ts";
import { nextEvent, STATUS_UPDATED, sign, statusBody } from "./events.ts";
import { profileFlags } from "./profile.ts";
import type { Bench } from "./scenario.ts";
import { count, openSite, type Site } from "./site.ts";
import type { Receiver } from "./wrk.ts";

const CONFIG = fileURLToPath(new URL("../hookwell.config.ts", import.meta.url));

/** Ingest under 256 connections commits up to half of them at a time. Fewer make more jobs, which is the harder case. */
export const COMMIT_EVENTS = 64;

export interface Ours extends Site, Pipeline {
  /** Leaves events as ingest does under load, through the same two functions. */
  fill(events: number, like?: { type?: string; entity?: string | (() => string) }): Promise<void>;
  wake(handler: HandlerName): Promise<unknown>;
  ingest(nodeFlags?: string[]): Promise<Receiver>;
  /** Starts admin. Returns a function that makes a change through its API, and resolves when that change is done. */
  admin(env?: Site["env"]): Promise<(path: string, request: object) => Promise<void>>;
}

interface Features {
  isEncrypted?: boolean;
  hasShortRetention?: boolean;
  /** The database of the handler `write-elsewhere`. */
  app?: Site;
  /** Gives the address at which Hookwell's processes reach Postgres. */
  through?(databaseUrl: string): Promise<string>;
}

/** With `tenants`, events go to that many tenants in rotation, each with its own secret. */
export async function openOurs(
  bench: Bench,
  handlers: HandlerName[] = [],
  backend: Backend = "redis",
  tenants = 0,
  { isEncrypted, hasShortRetention, app, through }: Features = {},
): Promise<Ours> {
  const { rig } = bench;
  const site = await openSite(bench, backend, handlers);
  const { sql, databaseUrl } = site;
  const keyList = isEncrypted ? [randomBytes(32)] : [];
  const env = {
    ...site.env,
    DATABASE_URL: (await through?.(databaseUrl)) ?? databaseUrl,
    HOOKWELL_ADMIN_TOKEN: randomUUID(),
    BENCH_APP_URL: app?.databaseUrl,
    BENCH_TENANTS: tenants > 0 ? "on" : undefined,
    BENCH_KEY: keyList[0]?.toString("base64"),
    BENCH_SHORT_RETENTION: hasShortRetention ? "on" : undefined,
  };
  const reading = readingOf(toden("kyc", { secrets: "unused" }));
  let filled = 0;
  await migrateAll(databaseUrl, backend);
  const keyring = new Keyring(() => keyList);
  const store = openDatabase(databaseUrl, { name: "fill", connections: 2, timeoutSeconds: 0 });
  // A failed call rejects as well, and so ends the run.
  const queues = new Queues({ backend, url: site.redis?.url ?? databaseUrl }, () => {});
  rig.onClose(() => Promise.all([closeDatabase(store), queues.close()]));
  await Promise.all([prepareIfDirect(store), queues.waitForFirstAttempt()]);
  const headers = JSON.stringify({ host: "127.0.0.1", "content-length": "1024", ...sign(nextEvent()).headers });
  const countStored = () => count(sql`select count(*) from hookwell_private.events`);

  async function start(
    role: Role,
    flags: string[] = [],
    more: Site["env"] = {},
  ): Promise<{ program: Program; url: string }> {
    const nodeFlags = [...flags, ...profileFlags(bench, `${role}-${backend}`)];
    const { program, ready } = rig.hookwell(role, { config: CONFIG, env: { ...env, ...more }, nodeFlags });
    // Only a process that exits writes its profile.
    if (bench.profile) {
      rig.onClose(() => {
        program.signalGroup("SIGCONT");
        return within(30_000, program.stop());
      });
    }
    return { program, url: (await ready).url };
  }

  async function commit(size: number, type: string, entity: string | (() => string) | undefined): Promise<void> {
    const deliveries = Array.from({ length: size }, () => {
      const event = nextEvent(typeof entity === "function" ? entity() : entity);
      const body = Buffer.from(statusBody(event));
      const events = [{ key: event.id, digest: createHash("sha256").update(body).digest("hex"), type, body }];
      const keyTenant = tenants > 0 ? `t${filled++ % tenants}` : undefined;
      return { source: "kyc", keyTenant, reading, receivedAtMs: Date.now(), headers, trace: null, events };
    });
    const ids = (await storeDeliveries(store, keyring, deliveries)).flat().filter((id) => id !== null);
    if (ids.length !== size) throw new Error("The backlog held a duplicate.");
    await queues.addEvents("kyc", ids);
  }

  return {
    ...site,
    ingest: async (nodeFlags) => ({ ...(await start("ingest", nodeFlags)), countStored, tenants }),
    async admin(more) {
      const { url } = await start("admin", [], more);
      return (path, request) => makeChange(url, env.HOOKWELL_ADMIN_TOKEN, path, request);
    },
    worker: async () => (await start("worker")).program,
    async fill(events, { type = STATUS_UPDATED, entity } = {}) {
      let left = events;
      const lane = async () => {
        while (left > 0) {
          const size = Math.min(left, COMMIT_EVENTS);
          left -= size;
          await commit(size, type, entity);
        }
      };
      await Promise.all([lane(), lane()]);
    },
    wake: (handler) => queues.jobsOf(handler).wake([]),
    rest: () => sql`vacuum analyze hookwell_private.inbox`,
    async isDrained(only) {
      // Workers take the oldest first, so from the newest end the indexes soon show a live row.
      const [row] = await sql`
        select coalesce(
          (select false from hookwell_private.inbox order by source desc, event_id desc limit 1),
          (select false from hookwell_private.runs where state = 'pending' ${only ? sql`and handler = ${only}` : sql``}
            order by handler desc, subscription desc, background desc, due_at desc limit 1),
          (select false from hookwell_private.runs where state = 'running' order by entity_ref limit 1),
          true
        ) as drained`;
      return row?.drained;
    },
    countFinished() {
      if (handlers.some((name) => name.startsWith("write")))
        return count((app ?? site).sql`select count(*) from effects`);
      if (handlers.length > 0) return count(sql`select count(*) from hookwell.runs where state = 'done'`);
      return count(sql`select count(*) from hookwell_private.dispatches`);
    },
  };
}
