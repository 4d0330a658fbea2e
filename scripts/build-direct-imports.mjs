// esbuild puts a file into the chunk of every entry point that can reach it, and a member's index reaches all of the
// member's files. A delivery would then load whatever any of them imports, such as BullMQ. So in the bundle, each name
// is imported from the file that defines it.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { build } from "esbuild";
import { MEMBERS, ROOT } from "./workspace.mjs";

/** A delivery needs only a part of these. It needs most of core, which as many small chunks would load more slowly. */
const SPLIT = ["db", "service", "queue", "ingest"].map((name) => `@hookwell/${name}`);

const REEXPORT = /^export (?:\*|\{([^}]*)\}) from "(\.[^"]+)";/gm;
const IMPORT = /^import \{([^}]*)\} from "(@hookwell\/[\w-]+)";/gm;

const valuesIn = (list) =>
  list
    .split(",")
    .map((item) => item.trim())
    .filter((item) => item && !item.startsWith("type "));

async function exportsOf(file) {
  const { metafile } = await build({ entryPoints: [file], format: "esm", write: false, metafile: true });
  return Object.values(metafile.outputs)[0].exports;
}

/** The file behind each name that an index exports. */
async function readIndex(index) {
  const lines = [...readFileSync(index, "utf8").matchAll(REEXPORT)].map(async ([, list, path]) => {
    const file = join(dirname(index), path);
    return (list ? valuesIn(list) : await exportsOf(file)).map((name) => [name, file]);
  });
  return new Map((await Promise.all(lines)).flat());
}

export const importDirectly = {
  name: "import-directly",
  async setup({ onLoad }) {
    const indexes = new Map();
    for (const { name, folder } of MEMBERS.filter(({ name }) => SPLIT.includes(name))) {
      indexes.set(name, await readIndex(`${ROOT}${folder}/src/index.ts`));
    }

    const rewrite = (_, list, member) =>
      valuesIn(list)
        .map(
          (item) =>
            `import { ${item} } from ${JSON.stringify(indexes.get(member)?.get(item.split(" ")[0]) ?? member)};`,
        )
        .join(" ");
    onLoad({ filter: /\.tsx?$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(IMPORT, rewrite),
      loader: "default",
    }));
  },
};
