// Loads a user's config, and the files that it imports, with no build step.
//
// jiti resolves and runs the modules, and its Babel removes the types. That is quick, but it differs from `tsc` in a
// few ways, which the files in this folder correct: it knows nothing of tsconfig.json, it compiles decorators and
// some other syntax wrongly or not at all, and it remembers the first value of each import.
//
// tsx refuses top-level `await` in a CommonJS project, and applies one tsconfig.json's `paths` to a whole monorepo.
// @swc-node/register refuses standard decorators, and fails on TypeORM entities that import each other.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { createJiti, type JSXOptions, type TransformOptions, type TransformResult } from "jiti";
import { isCommonJs, preferNodeRequire } from "./commonjs-files.ts";
import { withLiveImports } from "./live-imports.ts";
import { rewritePathAliases } from "./path-aliases.ts";
import { type CompilerOptions, createTsconfigFinder } from "./tsconfig.ts";
import { compileWithTypeScript, needsTypeScript } from "./typescript-compiler.ts";

const EXTENSIONS = [".js", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".jsx"];

// jiti runs a compiled file as a function, whose parameters `jitiImport` and `require` load other modules. These
// statements come first in that function and replace them. They add no line, so line numbers stay the same.
const HELPERS = "hookwell:loader";
const USE_LIVE_IMPORTS = `jitiImport = module.require("${HELPERS}").withLiveImports(jitiImport);`;
const USE_NODE_REQUIRE = `require = module.require("${HELPERS}").preferNodeRequire(require, __filename);`;

/** A config gets the copy of Hookwell that is running, so that it may be in a folder that has no node_modules. */
function ownEntryPoints(): Record<string, string> {
  const index = import.meta.resolve("hookwell");
  const { exports } = JSON.parse(readFileSync(new URL("../../package.json", index), "utf8"));
  const specifiers = Object.keys(exports).map((subpath) => `hookwell${subpath.slice(1)}`);
  return Object.fromEntries(specifiers.map((name) => [name, fileURLToPath(import.meta.resolve(name))]));
}

/** `preserve` leaves JSX to a bundler, and today's bundlers use the automatic runtime. */
function jsxOptions({ jsx, jsxFactory, jsxFragmentFactory, jsxImportSource }: CompilerOptions): JSXOptions {
  return jsx === "react"
    ? { runtime: "classic", pragma: jsxFactory, pragmaFrag: jsxFragmentFactory, throwIfNamespace: false }
    : { runtime: "automatic", importSource: jsxImportSource, throwIfNamespace: false };
}

/** Runs the config file and returns its exports. */
export async function importConfigFile(configFile: string): Promise<unknown> {
  const alias = ownEntryPoints();
  const findTsconfigs = createTsconfigFinder(configFile);
  const settings = { fsCache: false, extensions: EXTENSIONS };
  const plainJiti = createJiti(configFile, settings);
  const resolveFile = (path: string) => plainJiti.esmResolve(path, { try: true });

  function transform(file: TransformOptions): TransformResult {
    const { filename = configFile } = file;
    const tsconfigs = findTsconfigs(filename);
    const options = tsconfigs[0]?.compilerOptions;
    const compiled = needsTypeScript(file, options) ? compileWithTypeScript(file.source, filename, options) : undefined;
    const aliases = rewritePathAliases(tsconfigs, resolveFile, Object.keys(alias));
    const code = plainJiti.transform({
      ...file,
      ...(compiled && { source: compiled.code, ts: false }),
      jsx: filename.endsWith("x") && jsxOptions(options ?? {}),
      babel: { plugins: compiled ? [compiled.restoreLines, aliases] : [aliases] },
    });
    const isMistaken = !file.ts && filename !== configFile && isCommonJs(file.source);
    const preamble = USE_LIVE_IMPORTS + (isMistaken ? USE_NODE_REQUIRE : "");
    // "use strict" counts only if it comes first.
    return { code: code.replace(/^(?:"use strict";)?/, (strict) => strict + preamble) };
  }

  const virtualModules = { [HELPERS]: { withLiveImports, preferNodeRequire } };
  const jiti = createJiti(import.meta.url, { ...settings, alias, transform, virtualModules });
  // Left to Node, a JavaScript config's later `import("./handlers.ts")` would fail.
  return jiti.evalModule(readFileSync(configFile, "utf8"), { filename: configFile, async: true, forceTranspile: true });
}
