import { existsSync, readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** Each app and package, with its folder from the root. */
export const MEMBERS = ["apps", "packages", "packages/features"].flatMap((group) =>
  readdirSync(ROOT + group)
    .filter((name) => existsSync(`${ROOT}${group}/${name}/package.json`))
    .map((name) => ({ name: `@hookwell/${name}`, folder: `${group}/${name}` })),
);

/** Every member's source files, without its tests. */
export const sourceFiles = () =>
  MEMBERS.flatMap(({ folder }) =>
    readdirSync(`${ROOT}${folder}/src`, { recursive: true })
      .filter((name) => /(?<!\.test)\.tsx?$/.test(name))
      .map((name) => ({ folder, file: `${folder}/src/${name}` })),
  );

/** The `exports` of the published package.json. */
export const EXPORTS = JSON.parse(readFileSync(`${ROOT}package.json`, "utf8")).exports;

/** What users can import. The key "./testing" in `exports` is `hookwell/testing`, and is built from src/testing.ts. */
export const ENTRY_POINTS = Object.keys(EXPORTS).map((subpath) => {
  const name = subpath === "." ? "index" : subpath.slice("./".length);
  return { subpath, name, specifier: `hookwell${subpath.slice(1)}`, source: `src/${name}.ts` };
});

/** The esbuild options that the ES module build and the CommonJS one share. */
export const BUNDLE_OPTIONS = {
  absWorkingDir: ROOT,
  alias: Object.fromEntries(MEMBERS.map(({ name, folder }) => [name, `./${folder}/src/index.ts`])),
  bundle: true,
  platform: "node",
  target: "node20.19",
  tsconfig: "tsconfig.base.json",
};
