// esbuild puts a file into the chunk of every entry point that can reach it, and a member's index reaches all of the
// member's files. A delivery would then load whatever any of them imports, such as BullMQ. So in the bundle, each name
// is imported from the file that defines it. That alone would make dozens of small chunks, which Node is slow to load, so
// a member's files that an app always needs get an index of their own, which keeps them in one chunk.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { build } from "esbuild";
import { BUNDLE_OPTIONS, MEMBERS, ROOT } from "./workspace.mjs";

/** An app needs only a part of these before its first reply. */
const SPLIT = ["core", "db", "service", "queue", "intake", "ingest"].map((name) => `@hookwell/${name}`);
const APP_IMPORTS = ["src/index.ts", "src/providers.ts", "src/server.ts"];

const REEXPORT = /^export (?:\*|\{([^}]*)\}) from "(\.[^"]+)";/gm;
const IMPORT = /^(import|export) \{([^}]*)\} from "(@hookwell\/[\w-]+)";/gm;

const valuesIn = (list) =>
  list
    .split(",")
    .map((item) => item.trim())
    .filter((item) => item && !item.startsWith("type "));

async function exportsOf(file) {
  const { metafile } = await build({ entryPoints: [file], format: "esm", write: false, metafile: true });
  return Object.values(metafile.outputs)[0].exports;
}

/** The file behind each name that a member exports. */
async function readIndex({ name, folder }) {
  const index = join(ROOT, folder, "src/index.ts");
  const lines = [...readFileSync(index, "utf8").matchAll(REEXPORT)].map(async ([, list, path]) => {
    const file = join(dirname(index), path);
    return (list ? valuesIn(list) : await exportsOf(file)).map((exported) => [exported, file]);
  });
  return [name, new Map((await Promise.all(lines)).flat())];
}

/** `keptTogether` holds the files that are imported through their member's smaller index. */
const rewriteImports = (indexes, keptTogether) => ({
  name: "import-directly",
  setup({ onLoad, onResolve }) {
    const line = (verb, item, from) => `${verb} { ${item} } from ${JSON.stringify(from)};`;
    function sourceOf(member, item) {
      const file = indexes.get(member)?.get(item.split(" ")[0]);
      return keptTogether.has(file) ? `${member}?together` : (file ?? member);
    }
    const rewrite = (_, verb, list, member) =>
      valuesIn(list)
        .map((item) => line(verb, item, sourceOf(member, item)))
        .join(" ");
    onLoad({ filter: /\.tsx?$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(IMPORT, rewrite),
      loader: "default",
    }));
    onResolve({ filter: /\?together$/ }, ({ path }) => ({ path: path.split("?")[0], namespace: "together" }));
    onLoad({ filter: /./, namespace: "together" }, ({ path }) => {
      const kept = [...indexes.get(path)].filter(([, file]) => keptTogether.has(file));
      return { contents: kept.map((one) => line("export", ...one)).join("\n"), resolveDir: ROOT };
    });
  },
});

/** The files that an app loads as it imports Hookwell. */
async function findAppFiles(indexes) {
  const options = { entryPoints: APP_IMPORTS, outdir: "dist", packages: "external", format: "esm", write: false };
  const plugins = [rewriteImports(indexes, new Set())];
  const { metafile } = await build({ ...BUNDLE_OPTIONS, ...options, plugins, metafile: true });
  const files = new Set(APP_IMPORTS);
  for (const file of files) {
    for (const { path, kind, external } of metafile.inputs[file].imports) {
      if (kind === "import-statement" && !external) files.add(path);
    }
  }
  return new Set([...files].map((file) => join(ROOT, file)));
}

export async function importDirectly() {
  const indexes = new Map(await Promise.all(MEMBERS.filter(({ name }) => SPLIT.includes(name)).map(readIndex)));
  return rewriteImports(indexes, await findAppFiles(indexes));
}
