import { existsSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { type Config, type ConfigOptions, defineConfig, isSetupError, SetupError } from "@hookwell/core";
import { createJiti } from "jiti";

const CONFIG_NAMES = ["ts", "mts", "js", "mjs"].map((extension) => `hookwell.config.${extension}`);

const ALIAS_HINT = 'The "paths" of tsconfig.json do not apply. Use a relative path, or "imports" in package.json.';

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
  if (named)
    throw new SetupError(`The config file ${resolve(named)} does not exist. Check --config and HOOKWELL_CONFIG.`);
  throw new SetupError(
    `There is no hookwell.config.ts in ${process.cwd()}. Run \`hookwell init\`, or pass --config FILE.`,
  );
}

/** Runs the user's code, and turns its failure to load into a sentence. No delivery has been read yet to leak. */
export async function loadingUserCode<Result>(what: string, load: () => Promise<Result>): Promise<Result> {
  try {
    return await load();
  } catch (error) {
    if (isSetupError(error)) throw error;
    const frame = error instanceof Error ? /\n +at .*/.exec(error.stack ?? "")?.[0] : "";
    const place = frame && !frame.includes("node_modules") && !frame.includes("node:") ? frame : "";
    const message = String(error instanceof Error ? error.message : error);
    const hint = /^Cannot find module '[@~]\//.test(message) ? `\n${ALIAS_HINT}` : "";
    throw new SetupError(`${what} could not be loaded: ${message}${place}${hint}`);
  }
}

export async function loadProject(option?: string): Promise<Project> {
  const configFile = findConfigFile(option);
  // The config gets the copy that is running, so it may stand in a folder that has no node_modules.
  const entries = ["hookwell/providers", "hookwell"].map((name) => [name, fileURLToPath(import.meta.resolve(name))]);
  const jiti = createJiti(import.meta.url, { alias: Object.fromEntries(entries), fsCache: false, sourceMaps: true });
  const loaded = await loadingUserCode(configFile, async () => {
    // Left to Node, a JavaScript config's later `import("./handlers.ts")` would fail.
    const how = { filename: configFile, async: true, forceTranspile: true };
    const exported = Object(await jiti.evalModule(readFileSync(configFile, "utf8"), how));
    return (exported.default ?? exported) as ConfigOptions;
  });
  if (!("sources" in Object(loaded))) {
    throw new SetupError(`${configFile} must end in \`export default defineConfig({ sources: [ … ] })\`.`);
  }
  return { config: defineConfig({ ...loaded }), directory: dirname(configFile), configFile };
}
