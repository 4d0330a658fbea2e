import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type Config, type ConfigOptions, defineConfig, invalidConfig, isSetupError, SetupError } from "@hookwell/core";

export const CONFIG_NAMES = ["ts", "mts", "js", "mjs"].map((extension) => `hookwell.config.${extension}`);

const OWN_BUILD_HINT =
  "If this code needs your own build or bundler, run Hookwell inside your app with `hookwell/server` instead.";

/** A checked config, and where it came from. */
export interface Project {
  config: Config;
  /** Where relative secret files are. */
  directory: string;
  /** Undefined for a config that was made in code. */
  configFile?: string;
}

export function findConfigFile(option?: string): string {
  const named = option ?? (process.env.HOOKWELL_CONFIG || undefined);
  const found = (named ? [named] : CONFIG_NAMES).find((name) => existsSync(name));
  if (found) return resolve(found);
  const problem = named
    ? `The config file ${resolve(named)} does not exist. Check --config and HOOKWELL_CONFIG.`
    : `There is no hookwell.config.ts in ${process.cwd()}. Run \`hookwell init\`, or pass --config FILE.`;
  throw new SetupError(problem, { code: "config_missing" });
}

/**
 * Runs the user's code, and turns a failure to load into a SetupError. The original message is safe to show, because no
 * delivery has been read yet.
 */
export async function loadingUserCode<Result>(what: string, load: () => Promise<Result>): Promise<Result> {
  try {
    return await load();
  } catch (error) {
    if (isSetupError(error)) throw error;
    const frame = error instanceof Error ? /\n +at .*/.exec(error.stack ?? "")?.[0] : "";
    const place = frame && !frame.includes("node_modules") && !frame.includes("node:") ? frame : "";
    const message = String(error instanceof Error ? error.message : error);
    throw new SetupError(`${what} could not be loaded: ${message}${place}\n${OWN_BUILD_HINT}`, {
      code: "load_failed",
      cause: error,
    });
  }
}

export async function loadProject(option?: string): Promise<Project> {
  const configFile = findConfigFile(option);
  // An app that bundles hookwell/server never calls this, and must not get a copy of the TypeScript compiler.
  const { importConfigFile } = await import(/* webpackIgnore: true */ "./loader/import-config-file.ts");
  const loaded = await loadingUserCode(configFile, async () => {
    const exported = Object(await importConfigFile(configFile));
    return (exported.default ?? exported) as ConfigOptions;
  });
  if (!("sources" in Object(loaded))) {
    throw invalidConfig(`${configFile} must end in \`export default defineConfig({ sources: [ … ] })\`.`);
  }
  return { config: defineConfig({ ...loaded }), directory: dirname(configFile), configFile };
}
