import { type IntakeOptions, openIntake } from "@hookwell/intake";
import { createRegistry, type Listener, listen, listenForOps, type Service } from "@hookwell/service";
import { createIngestApp } from "./app.ts";

export interface IngestOptions extends IntakeOptions {
  port: number;
}

export interface Ingest extends Service {
  url: string;
}

/** Starts the standalone ingest server: intake behind its own HTTP port. */
export async function startIngest(options: IngestOptions): Promise<Ingest> {
  const registry = createRegistry(options);
  const intake = await openIntake(options, registry);
  let main: Listener | undefined;
  let ops: Listener | undefined;

  async function stop(): Promise<void> {
    await intake.stop((graceMs) => main?.close(graceMs));
    await ops?.close(0);
  }

  try {
    main = await listen(createIngestApp(intake, intake.health).fetch, options, { drainsRequests: true });
    ops = await listenForOps(options, intake.health, registry);
    const sources = options.config.sources.map((source) => source.name);
    options.log.info({ url: main.url, opsUrl: ops?.url, sources }, "ingest is listening");
    return { url: main.url, opsUrl: ops?.url, failed: intake.failed, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
