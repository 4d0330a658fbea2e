import { setFlagsFromString } from "node:v8";
import { SetupError } from "@hookwell/core";
import {
  createLog,
  loadProject,
  readSetting,
  requireServers,
  type ServiceOptions,
  serveUntilSignal,
} from "@hookwell/service";
import type { Command } from "commander";
import { configOption, hostOption, portOption } from "../options.ts";

interface CommonFlags {
  config?: string;
  host?: string;
  opsPort?: number;
}

async function serviceOptions(name: string, { config, host, opsPort }: CommonFlags): Promise<ServiceOptions> {
  // V8 would let garbage grow to four times the live heap. A busy process is no faster for that.
  setFlagsFromString("--heap-growing-percent=50");
  return { ...(await loadProject(config)), ...requireServers(), log: createLog(name), host, opsPort };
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
      serveUntilSignal(async () => {
        const { startIngest } = await import("@hookwell/ingest");
        return startIngest({ ...(await serviceOptions("ingest", flags)), port });
      }),
    );

  deployment("worker", "order events and run handlers")
    .addOption(hostOption("the address of --ops-port (default: every interface)"))
    .option("--only <handlers>", "run just these handlers, as in a,b", (list) =>
      list.split(",").map((name) => name.trim()),
    )
    .action(({ only, ...flags }: CommonFlags & { only?: string[] }) =>
      serveUntilSignal(async () => {
        const { exitOnCrash, startWorker } = await import("@hookwell/worker");
        const options = await serviceOptions("worker", flags);
        exitOnCrash(options.log);
        return startWorker({ ...options, only });
      }),
    );

  deployment("admin", "serve the console, the operator API and Bull Board")
    .addOption(portOption("--port", "the port for the console and the API").env("PORT").default(3001))
    .addOption(hostOption("the address to listen on (default: 127.0.0.1)"))
    .action(({ port, ...flags }: CommonFlags & { port: number }) =>
      serveUntilSignal(async () => {
        const token = readSetting("HOOKWELL_ADMIN_TOKEN");
        if (!token) {
          throw new SetupError("HOOKWELL_ADMIN_TOKEN is not set. Set it to what `openssl rand -hex 32` prints.");
        }
        const { startAdmin } = await import("@hookwell/admin");
        return startAdmin({ ...(await serviceOptions("admin", flags)), port, token });
      }),
    );
}
