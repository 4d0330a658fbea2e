// Bundles the workspace into dist/, the published package. It needs only the root's dependencies, since npm runs it
// for a git install, where there is no workspace.
import { cpSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { MEMBERS, ROOT } from "./workspace.mjs";

process.chdir(ROOT);

for (const folder of ["dist/lib", "dist/migrations"]) rmSync(folder, { recursive: true, force: true });
await build({
  absWorkingDir: ROOT,
  entryPoints: {
    index: "src/index.ts",
    providers: "src/providers.ts",
    testing: "src/testing.ts",
    cli: "apps/cli/src/main.ts",
    "run-alone": "apps/worker/src/run-alone.ts",
    "dev-child": "apps/local/src/dev/dev-child.ts",
  },
  // Flat and one level down, so that `../migrations` and `./run-alone.js` resolve from any chunk.
  outdir: "dist/lib",
  alias: Object.fromEntries(MEMBERS.map(({ name, folder }) => [name, `./${folder}/src/index.ts`])),
  bundle: true,
  splitting: true,
  packages: "external",
  platform: "node",
  format: "esm",
  target: "node20.19",
  tsconfig: "tsconfig.base.json",
});
cpSync("packages/db/migrations", "dist/migrations", { recursive: true });
