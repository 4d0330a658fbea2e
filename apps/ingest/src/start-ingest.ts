import { type IntakeOptions, openIntake } from "@hookwell/intake";
import { createRegistry, type Lifecycle } from "@hookwell/service";
import { createIngestApp } from "./app.ts";

/** Serves intake on a port of its own. Returns the URL. */
export async function startIngest(lifecycle: Lifecycle, options: IntakeOptions & { port: number }): Promise<string> {
  const registry = createRegistry(options);
  const intake = await openIntake(lifecycle, options, registry);
  const url = await lifecycle.listen(createIngestApp(intake, intake.health).fetch, options, { drainsRequests: true });
  const opsUrl = await lifecycle.listenForOps(options, intake.health, registry);
  options.log.info({ url, opsUrl, sources: options.config.sources.map(({ name }) => name) }, "ingest is listening");
  return url;
}
