import { isSetupError, SetupError } from "@hookwell/core";
import { migrateAll } from "@hookwell/server";
import { loadDotEnv, readSetting, traceError } from "@hookwell/service";
import type { FollowTarget } from "@hookwell/transfer";
import { banner, type ShownSource, welcome } from "./banner.ts";
import { ConfigProcess } from "./config-process.ts";
import { persistentSecret } from "./data-folder.ts";
import { DevServers } from "./dev-servers.ts";
import { type FollowPlan, readFollowToken } from "./follow.ts";
import { announceDev } from "./running-dev.ts";

export interface SupervisorOptions {
  configFile: string;
  dataDir: string;
  host: string;
  port: number;
  adminPort: number;
  follow?: FollowTarget;
  /** The environment without what .env added to it. */
  shellEnv: NodeJS.ProcessEnv;
}

function readDotEnvAgain(shellEnv: NodeJS.ProcessEnv): void {
  for (const name of Object.keys(process.env)) if (!(name in shellEnv)) delete process.env[name];
  loadDotEnv();
}

const portOf = (url: string) => Number(new URL(url).port || 80);

/** Keeps the private servers running, and replaces the child process that runs the user's code at each reload. */
export class Supervisor {
  readonly #options: SupervisorOptions;
  readonly #servers: DevServers;
  #withdraw: (() => void) | undefined;
  #banner: string | undefined;
  serving: ConfigProcess | undefined;
  /** What the config imported when it last loaded. */
  files: string[] = [];

  constructor(options: SupervisorOptions) {
    this.#options = { ...options };
    this.#servers = new DevServers(options.dataDir);
  }

  get hasServed(): boolean {
    return this.#banner !== undefined;
  }

  /** Loads and serves the current config. If it fails to load, the last good config keeps serving. */
  async load(stopping: Promise<unknown>): Promise<void> {
    readDotEnvAgain(this.#options.shellEnv);
    const target = this.#options.follow;
    const follow = target && { target, token: readFollowToken(), isFirstLoad: !this.hasServed };
    const next = new ConfigProcess(this.#options.configFile, follow !== undefined);
    try {
      const loaded = await Promise.race([next.expect("loaded"), stopping.then(() => undefined)]);
      if (!loaded) return;
      this.files = loaded.files;
      await this.#switchTo(next, loaded.sources, follow);
    } finally {
      if (this.serving !== next) await next.stop();
    }
  }

  async stopServing(): Promise<void> {
    await this.serving?.stop();
    this.serving = undefined;
  }

  async stop(): Promise<void> {
    this.#withdraw?.();
    await this.stopServing();
    await this.#servers.stop();
  }

  async #switchTo(next: ConfigProcess, sources: ShownSource[], follow: FollowPlan | undefined): Promise<void> {
    const { configFile, dataDir, host, port, adminPort } = this.#options;
    const servers = await this.#servers.choose();
    // The lease of a `dev` that was killed would otherwise make a migration refuse to run.
    const nothingRuns = servers.isPrivate && !this.hasServed;
    await migrateAll(servers.databaseUrl, servers.queue.backend, { nothingRuns }).catch((error) => {
      if (isSetupError(error)) throw error;
      const remedy = servers.isPrivate
        ? "Start dev again"
        : "Check DATABASE_URL, or unset it to use a private Postgres";
      throw new SetupError(`The database cannot be used: ${error.message || traceError(error).code}. ${remedy}.`);
    });
    const adminToken = readSetting("HOOKWELL_ADMIN_TOKEN") ?? persistentSecret(dataDir, "admin-token");

    await this.stopServing();
    next.send({ kind: "serve", plan: { ...servers, host, port, adminPort, adminToken, follow } });
    const { urls } = await next.expect("serving");
    this.serving = next;

    const { ingestUrl, adminUrl } = urls;
    // If port 0 was requested, later reloads reuse the port that was assigned first.
    Object.assign(this.#options, { port: portOf(ingestUrl), adminPort: portOf(adminUrl) });
    const privateServers = servers.isPrivate ? { databaseUrl: servers.databaseUrl, queue: servers.queue } : undefined;
    this.#withdraw = announceDev({ ingestUrl, adminUrl, adminToken, configFile, privateServers });
    const text = banner(urls, sources, servers, follow?.target);
    if (text + adminToken !== this.#banner) console.log(`${text}\n${welcome(urls, sources)}`);
    this.#banner = text + adminToken;
  }
}
