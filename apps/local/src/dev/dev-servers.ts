import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findDatabaseUrl, findQueueBackend, findRedisUrl, type Servers } from "@hookwell/service";
import { startPostgres } from "../servers/postgres.ts";
import { findRedis, startRedis } from "../servers/redis.ts";
import { freePort, type PrivateServer } from "../servers/server-process.ts";
import { keptSecret } from "./data-folder.ts";

export interface ChosenServers extends Servers {
  /** Whether the database is dev's own, which no other worker serves. */
  isPrivate: boolean;
  /** For the banner. They show no password but dev's own. */
  labels: { database: string; queue: string };
}

/** The servers that the environment asks for, of which the private ones start when they are first needed. */
export class DevServers {
  readonly #folder: string;
  #postgres: PrivateServer | undefined;
  #redis: PrivateServer | undefined;

  constructor(folder: string) {
    this.#folder = folder;
  }

  async choose(): Promise<ChosenServers> {
    const givenUrl = findDatabaseUrl();
    const databaseUrl = givenUrl ?? (await this.#privatePostgres());
    const chosen = (backend: "redis" | "postgres", url: string, label: string): ChosenServers => ({
      databaseUrl,
      queue: { backend, url },
      isPrivate: !givenUrl,
      labels: { database: givenUrl ? "the one in DATABASE_URL" : databaseUrl, queue: label },
    });

    const backend = findQueueBackend();
    if (backend === "postgres") return chosen("postgres", databaseUrl, "in Postgres, as HOOKWELL_QUEUE says");
    // Jobs name rows, so a private database must not share a Redis with another's.
    const redisUrl = givenUrl && findRedisUrl();
    if (redisUrl) return chosen("redis", redisUrl, "the Redis in REDIS_URL");
    if (!backend && !findRedis()) return chosen("postgres", databaseUrl, "in Postgres, since no Redis is installed");
    this.#redis ??= await startRedis(this.#place("redis"));
    return chosen("redis", this.#redis.url, "a private Redis");
  }

  async stop(): Promise<void> {
    await Promise.all([this.#postgres?.stop(), this.#redis?.stop()]);
  }

  #place(name: string) {
    return { directory: join(this.#folder, name), password: keptSecret(this.#folder, "password") };
  }

  /** On its last port where that is free, so that the user's own tools can keep its URL. */
  async #privatePostgres(): Promise<string> {
    if (!this.#postgres) {
      const file = join(this.#folder, "postgres-port");
      const port = await freePort(existsSync(file) ? Number(readFileSync(file, "utf8")) : 0);
      this.#postgres = await startPostgres({ ...this.#place("postgres"), port });
      writeFileSync(file, String(port));
    }
    return this.#postgres.url;
  }
}
