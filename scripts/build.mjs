// Bundles the workspace into dist/, the published package. It needs only the root's dependencies, since npm runs it
// for a git install, where there is no workspace.
import { rmSync } from "node:fs";
import { build } from "esbuild";
import { buildDefinitions, useBuiltDefinitions } from "./build-definitions.mjs";
import { importDirectly } from "./build-direct-imports.mjs";
import { bundleLibraries } from "./build-libraries.mjs";
import { writeLicenses } from "./build-licenses.mjs";
import { BUNDLE_OPTIONS, ENTRY_POINTS, ROOT } from "./workspace.mjs";

process.chdir(ROOT);

rmSync("dist/lib", { recursive: true, force: true });
const { metafile } = await build({
  ...BUNDLE_OPTIONS,
  entryPoints: {
    ...Object.fromEntries(ENTRY_POINTS.map(({ name, source }) => [name, source])),
    cli: "apps/cli/src/main.ts",
    "command-line": "apps/cli/src/command-line.ts",
    "isolated-worker": "apps/worker/src/isolation/isolated-worker.ts",
    "dev-child": "apps/local/src/dev/dev-child.ts",
  },
  // Flat, so that `./isolated-worker.js` resolves from any chunk.
  outdir: "dist/lib",
  splitting: true,
  format: "esm",
  plugins: [useBuiltDefinitions, await importDirectly(), bundleLibraries],
  // OpenTelemetry offers its ES modules under this condition, and only those can be shaken.
  conditions: ["module"],
  metafile: true,
});
writeLicenses("dist/lib", metafile);
await buildDefinitions();
