// While dev follows another Hookwell, that one deals with the vendors. So the same config must run without their secrets.
import type { AnyHandler, Secret, Source } from "@hookwell/core";
import { type Project, resolveKeys } from "@hookwell/service";
import type { Served } from "./serve-together.ts";

const optional = (secret: Secret): Secret => (typeof secret === "string" ? secret : { ...secret, optional: true });

/** `api` stays, because it decides how a notice is read, and a handler may call `fetchCurrent` if the key is set. */
function withoutSchedules(source: Source): Source {
  const api = source.options.api && { ...source.options.api, key: optional(source.options.api.key) };
  return { ...source, options: { ...source.options, api, catchUp: undefined, refresh: undefined } };
}

/** A secret that is set and wrong is still a mistake. */
function hasSecrets(source: Source, directory: string): boolean {
  try {
    resolveKeys(source, directory);
    return true;
  } catch (error) {
    if (Object(error).code === "secret_missing") return false;
    throw error;
  }
}

export function withoutVendors(project: Project, handlers: readonly AnyHandler[]): Served {
  const sources = project.config.sources.map(withoutSchedules);
  return {
    project: { ...project, config: { ...project.config, sources } },
    handlers: handlers.map((handler) =>
      handler.source ? { ...handler, source: withoutSchedules(handler.source) } : handler,
    ),
    receiving: sources.filter((source) => hasSecrets(source, project.directory)),
  };
}
