import { setFlagsFromString } from "node:v8";
import {
  createLog,
  type DrainOptions,
  exitOnCrash,
  findAdminToken,
  Lifecycle,
  loadProject,
  requireServers,
  type ServiceOptions,
  serveUntilSignal,
  untilSignal,
} from "@hookwell/service";
import { type Command, Option } from "commander";
import { configOption, hostOption, portOption } from "../options.ts";

interface CommonFlags {
  config?: string;
  host?: string;
  opsPort?: number;
}

interface WorkerFlags extends CommonFlags, DrainOptions {
  once?: boolean;
}

interface ServeFlags extends CommonFlags {
  port: number;
  adminPath?: string;
  migrate?: boolean;
}

async function serviceOptions(
  name: string,
  { config, host, opsPort }: CommonFlags,
  given = {},
): Promise<ServiceOptions> {
  // By default V8 lets garbage grow to four times the live heap, which does not make a busy process any faster.
  setFlagsFromString("--heap-growing-percent=50");
  // Query objects live long during a large dispatch. V8 would then treat every later query object as long-lived, and
  // the memory of each finished run would stay in use until a full garbage collection.
  setFlagsFromString("--no-allocation-site-pretenuring");
  return { ...(await loadProject(config)), ...requireServers(given), log: createLog(name), host, opsPort };
}

/** Every process takes part in alerting, so that any of them can report that the others are gone. */
async function joinAlerting(lifecycle: Lifecycle, options: ServiceOptions): Promise<void> {
  const { alerts } = options.config;
  if (alerts) lifecycle.onStop((await import("@hookwell/alerts")).startAlerts(alerts, options).stop);
}

async function drainAndExit(flags: CommonFlags, limits: DrainOptions): Promise<void> {
  const lifecycle = new Lifecycle();
  void untilSignal().then(() => lifecycle.stop());
  const { exitOnWorkerCrash } = await import("@hookwell/worker");
  const { drainOnce } = await import("@hookwell/server");
  const options = await serviceOptions("worker", flags, { queue: "none" });
  exitOnWorkerCrash(options.log);
  if (lifecycle.stopping.aborted) return;
  const result = await drainOnce(lifecycle, options, limits).finally(() => lifecycle.stop());
  options.log.info(result, "drained");
}

/** Each imports its own app when it runs, so that no deployment loads another's code. */
export function addDeploymentCommands(program: Command): void {
  const deployment = (name: string, description: string) =>
    program
      .command(name)
      .description(description)
      .addOption(configOption())
      .addOption(portOption("--ops-port", "serve /healthz, /readyz and /metrics on this port"));

  deployment("ingest", "verify, store and acknowledge deliveries")
    .addOption(portOption("--port", "the port for deliveries").env("PORT").default(3000))
    .addOption(hostOption("the address to listen on (default: every interface)"))
    .action(({ port, ...flags }: CommonFlags & { port: number }) =>
      serveUntilSignal(async (lifecycle) => {
        const { startIngest } = await import("@hookwell/ingest");
        const options = await serviceOptions("ingest", flags);
        exitOnCrash(options.log);
        await startIngest(lifecycle, { ...options, port });
        await joinAlerting(lifecycle, options);
      }),
    );

  deployment("worker", "order events and run handlers")
    .addOption(hostOption("the address of --ops-port (default: every interface)"))
    .option("--only <handlers>", "run just these handlers, as in a,b", (list) =>
      list.split(",").map((name) => name.trim()),
    )
    .addOption(new Option("--once", "do the work that is due, and exit; it needs no queue").conflicts("opsPort"))
    .addOption(
      new Option("--max-ms <ms>", "the most time that --once may take (default: 50000)")
        .argParser(Number)
        .implies({ once: true }),
    )
    .action(({ once, maxMs, only, ...flags }: WorkerFlags) =>
      once
        ? drainAndExit(flags, { maxMs, only })
        : serveUntilSignal(async (lifecycle) => {
            const { exitOnWorkerCrash, startWorker } = await import("@hookwell/worker");
            const options = await serviceOptions("worker", flags);
            exitOnWorkerCrash(options.log);
            await startWorker(lifecycle, { ...options, only });
            await joinAlerting(lifecycle, options);
          }),
    );

  deployment("admin", "serve the console, the operator API and Bull Board")
    .addOption(portOption("--port", "the port for the console and the API").env("PORT").default(3001))
    .addOption(hostOption("the address to listen on (default: 127.0.0.1)"))
    .action(({ port, ...flags }: CommonFlags & { port: number }) =>
      serveUntilSignal(async (lifecycle) => {
        const options = await serviceOptions("admin", flags);
        exitOnCrash(options.log);
        const token = findAdminToken(options.config);
        const { startAdmin } = await import("@hookwell/admin");
        await startAdmin(lifecycle, { ...options, port, token });
        await joinAlerting(lifecycle, options);
      }),
    );

  deployment("serve", "run ingest, a worker and optionally admin in one process, on one port")
    .addOption(portOption("--port", "the port for deliveries and admin").env("PORT").default(3000))
    .addOption(hostOption("the address to listen on (default: every interface)"))
    .option("--admin-path <path>", "serve the console, the operator API and Bull Board here, as in /hookwell")
    .option("--migrate", "create or update the tables first")
    .action(({ port, adminPath, migrate, ...flags }: ServeFlags) =>
      serveUntilSignal(async (lifecycle) => {
        const { exitOnWorkerCrash } = await import("@hookwell/worker");
        const { serve } = await import("@hookwell/server");
        const options = await serviceOptions("serve", flags);
        exitOnWorkerCrash(options.log);
        await serve(lifecycle, { ...options, port, adminPath, migrate });
        await joinAlerting(lifecycle, options);
      }),
    );
}
