// Node spends far longer on finding and reading a library's many files than on running them. So the libraries that every
// delivery needs are copied into dist/lib, without their unused parts. All others are imported from node_modules.
import { isBuiltin } from "node:module";
import { isAbsolute, relative } from "node:path";
import { ROOT } from "./workspace.mjs";

const BUNDLED = /^(drizzle-orm|@opentelemetry\/api|lru-cache|p-limit|pino)(\/|$)/;

/** A handler's `tx` comes from the project's own Drizzle, or its errors would fail the project's `instanceof`. */
const HANDLERS_TX = /packages[\\/]tx[\\/]src/;

export const bundleLibraries = {
  name: "bundle-libraries",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^[^.]/ }, ({ path, kind, importer }) => {
      if (kind === "entry-point" || isAbsolute(path) || path.startsWith("@hookwell/")) return undefined;
      if (isBuiltin(path)) return kind === "require-call" ? { path, namespace: "builtin" } : { path, external: true };
      const isBundled =
        relative(ROOT, importer).includes("node_modules") || (BUNDLED.test(path) && !HANDLERS_TX.test(importer));
      return isBundled ? undefined : { path, external: true };
    });
    // An ES module has no `require`, and an app's bundler cannot follow one that `createRequire` makes.
    onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({
      contents: `import builtin from "node:${path.replace("node:", "")}"; module.exports = builtin;`,
    }));
    // Hookwell gives pino no transport, whose threads would need files of their own.
    onLoad({ filter: /pino[\\/]lib[\\/]transport\.js$/ }, () => ({ contents: "" }));
  },
};
