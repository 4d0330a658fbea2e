// The process in which `hookwell dev` runs the user's code. It loads the config, and serves when it is told to.

import { inspect } from "node:util";
import { hasTenantSecrets, isSetupError, loadHandlers, webhookPath } from "@hookwell/core";
import { Lifecycle, loadingUserCode, loadProject, resolveKeys, untilSignal } from "@hookwell/service";
import { checkHandlerSecrets } from "@hookwell/worker";
import type { ShownSource } from "./banner.ts";
import { line } from "./lines.ts";
import { type Plan, serveTogether, type Urls } from "./serve-together.ts";
import { trackImports } from "./track-imports.ts";
import { withoutVendors } from "./without-vendors.ts";

export type ToChild = { kind: "serve"; plan: Plan } | { kind: "stop" };

export type FromChild =
  | { kind: "loaded"; files: string[]; sources: ShownSource[] }
  | { kind: "serving"; urls: Urls }
  | { kind: "failed"; problem: string };

const tell = (message: FromChild) => process.send?.(message);
const fail = (error: unknown) =>
  tell({ kind: "failed", problem: isSetupError(error) ? error.message : inspect(error) });

const lifecycle = new Lifecycle();

const asked = <Kind extends ToChild["kind"]>(kind: Kind) =>
  new Promise<Extract<ToChild, { kind: Kind }>>((resolve) => {
    process.on("message", (message: Extract<ToChild, { kind: Kind }>) => message.kind === kind && resolve(message));
  });

async function loadAndServe(configFile: string | undefined, isFollowing: boolean): Promise<void> {
  const listFiles = trackImports();
  const declared = await loadProject(configFile);
  const loaded = await loadingUserCode("The handlers", () => loadHandlers(declared.config));
  const files = listFiles();
  const { project, handlers, receiving } = isFollowing
    ? withoutVendors(declared, loaded)
    : { project: declared, handlers: loaded, receiving: declared.config.sources };
  // Check the secrets now, so that the last good config keeps serving if one is missing.
  for (const source of receiving) resolveKeys(source, project.directory);
  for (const handler of handlers) checkHandlerSecrets(handler, project.directory);
  const sources = project.config.sources.map((source) => ({
    name: source.name,
    path: webhookPath(source, "<tenant>"),
    needsTenant: hasTenantSecrets(source),
    receives: receiving.includes(source),
  }));
  tell({ kind: "loaded", files, sources });

  const { plan } = await asked("serve");
  tell({ kind: "serving", urls: await serveTogether(lifecycle, { project, handlers, receiving }, plan) });
  await lifecycle.failed;
}

const exit = (code: number) => process.stdout.write("", () => process.exit(code));

// Ctrl-C signals the whole process group, but only the supervisor decides when this process ends.
void untilSignal();
process.on("SIGHUP", () => {});
process.on("uncaughtException", (error) => {
  console.log(line("error", `uncaught: ${error instanceof Error ? error.stack : inspect(error)}`));
  exit(1);
});

loadAndServe(process.argv[2], process.argv[3] === "follow").catch(fail);
await asked("stop");
await lifecycle.stop().catch(() => {});
exit(0);
