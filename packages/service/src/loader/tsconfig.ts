import { dirname, sep } from "node:path";
import { memoize } from "@hookwell/core";
import { createPathsMatcher, findTsconfig, parseTsconfig, type TsConfigJson } from "get-tsconfig";

export type CompilerOptions = TsConfigJson.CompilerOptions;

export interface Tsconfig {
  compilerOptions: CompilerOptions;
  /** The files that `paths` and `baseUrl` offer for an import, in the order in which to try them. */
  candidates(specifier: string): string[];
}

function readTsconfig(path: string): Tsconfig | undefined {
  try {
    const config = parseTsconfig(path);
    const candidates = createPathsMatcher({ path, config }) ?? (() => []);
    return { compilerOptions: config.compilerOptions ?? {}, candidates };
  } catch (error) {
    // Not fatal: a production image often lacks the development dependency that the file extends, and most configs
    // load without it.
    process.emitWarning(`${path} is ignored, because it cannot be read: ${(error as Error).message}`);
    return undefined;
  }
}

/**
 * Returns a function that lists the tsconfig.json files that apply to a file: the nearest one above that file, as in
 * an editor, and then the nearest one above the config. In a monorepo the two may differ. None applies to a dependency.
 */
export function createTsconfigFinder(configFile: string): (file: string) => Tsconfig[] {
  const read = memoize(readTsconfig);
  function nearest(file: string): Tsconfig | undefined {
    const path = findTsconfig(dirname(file));
    return path ? read(path) : undefined;
  }
  const ofConfig = nearest(configFile);
  return (file) => (isDependency(file) ? [] : [nearest(file), ofConfig].filter((tsconfig) => tsconfig !== undefined));
}

const isDependency = (file: string) => file.replaceAll(sep, "/").includes("/node_modules/");
