// Bundles the workspace into dist/, the published package. It needs only the root's dependencies, since npm runs it
// for a git install, where there is no workspace.
import { cpSync, readdirSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const workspace = ["apps", "packages"].flatMap((group) =>
  readdirSync(group).map((name) => [`@hookwell/${name}`, `./${group}/${name}/src/index.ts`]),
);

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: {
    index: "src/index.ts",
    providers: "src/providers.ts",
    testing: "src/testing.ts",
    cli: "apps/cli/src/main.ts",
    "run-alone": "apps/worker/src/run-alone.ts",
  },
  // Flat and one level down, so that `../migrations` and `./run-alone.js` resolve from any chunk.
  outdir: "dist/lib",
  alias: Object.fromEntries(workspace),
  bundle: true,
  splitting: true,
  packages: "external",
  platform: "node",
  format: "esm",
  target: "node20.19",
  tsconfig: "tsconfig.base.json",
});
cpSync("packages/db/migrations", "dist/migrations", { recursive: true });
