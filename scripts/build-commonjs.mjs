// Writes dist/commonjs, for loaders that cannot require an ES module. Jest is the usual one. Node itself can, and takes
// dist/lib through the `module-sync` condition, so that a process never holds two copies of Hookwell.
//
// esbuild cannot split CommonJS output, so all entry points share one bundle, in which each is evaluated on first use.
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { build } from "esbuild";
import { writeLicenses } from "./build-licenses.mjs";
import { BUNDLE_OPTIONS, ENTRY_POINTS, ROOT } from "./workspace.mjs";

process.chdir(ROOT);

function isEsModule(file) {
  if (!file.endsWith(".js")) return file.endsWith(".mjs");
  let folder = dirname(file);
  while (!existsSync(join(folder, "package.json"))) folder = dirname(folder);
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).type === "module";
}

/** Leaves a dependency out of the bundle if Jest can load it. */
const requireCommonJsPackages = {
  name: "require-commonjs-packages",
  setup({ onResolve, resolve }) {
    onResolve({ filter: /^[^./]/ }, async ({ path, resolveDir, importer, pluginData }) => {
      // Drizzle is CommonJS, but its driver requires postgres.js, which is not.
      if (pluginData || /^(@hookwell\/|drizzle-orm)/.test(path)) return undefined;
      const found = await resolve(path, { kind: "require-call", resolveDir, pluginData: true });
      // A bundled package's own dependencies may not be installed beside Hookwell, so they are bundled too.
      const isBundled = found.errors.length === 0 && (isEsModule(found.path) || importer.includes("node_modules"));
      return isBundled ? undefined : { path, external: true };
    });
  },
};

rmSync("dist/commonjs", { recursive: true, force: true });
const getters = ENTRY_POINTS.map(({ name, source }) => `get "${name}"() { return require("./${source}"); }`);
const { metafile } = await build({
  ...BUNDLE_OPTIONS,
  stdin: { contents: `module.exports = { ${getters.join(", ")} };`, resolveDir: ROOT },
  outfile: "dist/commonjs/bundle.js",
  format: "cjs",
  conditions: [],
  plugins: [requireCommonJsPackages],
  // Jest refuses `import()` too.
  supported: { "dynamic-import": false },
  banner: { js: '"use strict"; const importMeta = { url: require("node:url").pathToFileURL(__filename).href };' },
  define: { "import.meta": "importMeta" },
  metafile: true,
});

writeFileSync("dist/commonjs/package.json", '{ "type": "commonjs" }\n');
writeLicenses("dist/commonjs", metafile);
for (const { name } of ENTRY_POINTS) {
  writeFileSync(`dist/commonjs/${name}.js`, `module.exports = require("./bundle.js")["${name}"];\n`);
}
// The same declarations. Here TypeScript reads them as CommonJS, so they name the Drizzle types that the project sees.
cpSync("dist/types", "dist/commonjs/types", { recursive: true });
