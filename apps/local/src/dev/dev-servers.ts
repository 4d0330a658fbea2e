import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findDatabaseUrl, findQueueBackend, findRedisUrl, type Servers } from "@hookwell/service";
import { APP_SETTINGS, ignoringEnvironment, startPostgres } from "../servers/postgres.ts";
import { findRedis, startRedis } from "../servers/redis.ts";
import { freePort, type PrivateServer } from "../servers/server-process.ts";
import { persistentSecret } from "./data-folder.ts";

export interface ChosenServers extends Servers {
  /** Whether `hookwell dev` started this database itself, so that no other worker uses it. */
  isPrivate: boolean;
  /** Text for the banner. It never shows a password from the user's environment. */
  labels: { database: string; queue: string };
}

type Place = { directory: string; password: string; port: number };

/** Chooses the servers from the environment, and starts a private server when it is first needed. */
export class DevServers {
  readonly #folder: string;
  #postgres: PrivateServer | undefined;
  #redis: PrivateServer | undefined;

  constructor(folder: string) {
    this.#folder = folder;
  }

  async choose(): Promise<ChosenServers> {
    const url = findDatabaseUrl();
    // People copy the private server's URL to .env for their app. That server must still be started.
    const givenUrl = url?.includes(`:${this.#password}@`) ? undefined : url;
    const shownDatabase = givenUrl ? "the one in DATABASE_URL" : await this.#privatePostgres();
    const databaseUrl = givenUrl ?? ignoringEnvironment(shownDatabase);
    const chosen = (backend: Servers["queue"]["backend"], url: string, label: string): ChosenServers => ({
      databaseUrl,
      queue: { backend, url },
      isPrivate: !givenUrl,
      labels: { database: shownDatabase, queue: label },
    });

    const backend = findQueueBackend();
    if (backend === "postgres") return chosen("postgres", databaseUrl, "in Postgres, as HOOKWELL_QUEUE says");
    if (backend === "none") return chosen("none", "", "none, as HOOKWELL_QUEUE says");
    // Jobs refer to rows by id, so a private database must not share a Redis with another database.
    const redisUrl = givenUrl && findRedisUrl();
    if (redisUrl) return chosen("redis", redisUrl, "the Redis in REDIS_URL");
    if (!backend && !findRedis()) return chosen("postgres", databaseUrl, "in Postgres, since no Redis is installed");
    this.#redis ??= await this.#start("redis", startRedis);
    return chosen("redis", this.#redis.url, "a private Redis");
  }

  async stop(): Promise<void> {
    await Promise.all([this.#postgres?.stop(), this.#redis?.stop()]);
  }

  get #password(): string {
    return persistentSecret(this.#folder, "password");
  }

  /** Reuses the previous port if it is free, so that the user's app and tools outlast a restart of dev. */
  async #start(name: string, start: (place: Place) => Promise<PrivateServer>): Promise<PrivateServer> {
    const file = join(this.#folder, `${name}-port`);
    const port = await freePort(existsSync(file) ? Number(readFileSync(file, "utf8")) : 0);
    const server = await start({ directory: join(this.#folder, name), password: this.#password, port });
    writeFileSync(file, String(port));
    return server;
  }

  async #privatePostgres(): Promise<string> {
    this.#postgres ??= await this.#start("postgres", (place) =>
      startPostgres({ ...place, firstSettings: APP_SETTINGS }),
    );
    return this.#postgres.url;
  }
}
