// An operation's definition holds both its command and the functions that run in admin. Those functions import the
// database's libraries, which would add half to the time that a command takes to start. So the command line gets a
// copy of the definitions without them, and without whatever only they use.
import { readFileSync } from "node:fs";
import { ts } from "@ts-morph/common";
import { build } from "esbuild";
import { BUNDLE_OPTIONS } from "./workspace.mjs";

const SOURCE = "apps/cli/src/operator/definitions.ts";
const DEFINE = /^define(Operation|Change|Filter)$/;
const RUNS_IN_ADMIN = ["run", "count", "apply", "follow", "read", "where"];

function withoutAdminCode(path, text) {
  const found = [];
  function visit(node) {
    if (ts.isCallExpression(node) && DEFINE.test(node.expression.text ?? "")) {
      found.push(...(node.arguments[0].properties ?? []).filter(({ name }) => RUNS_IN_ADMIN.includes(name?.text)));
    }
    ts.forEachChild(node, visit);
  }
  visit(ts.createSourceFile(path, text, ts.ScriptTarget.Latest));
  return found.reduceRight(
    (rest, { pos, end, name }) => `${rest.slice(0, pos)}${name.text}: 0${rest.slice(end)}`,
    text,
  );
}

const leaveOutAdminCode = {
  name: "leave-out-admin-code",
  setup({ onLoad, onResolve, resolve }) {
    onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const text = readFileSync(path, "utf8");
      if (/define(Operation|Change|Filter)\(/.test(text))
        return { contents: withoutAdminCode(path, text), loader: "ts" };
    });
    // Without this, esbuild would keep a file that nothing uses, in case loading it has an effect.
    onResolve({ filter: /./ }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData) return undefined;
      return { ...(await resolve(path, { kind, resolveDir, pluginData: true })), sideEffects: false };
    });
  },
};

/** Makes the main bundle import that copy. */
export const useBuiltDefinitions = {
  name: "use-built-definitions",
  setup({ onResolve }) {
    onResolve({ filter: /^\.\/definitions\.ts$/ }, ({ importer }) =>
      /apps.cli.src.operator/.test(importer) ? { path: "./definitions.js", external: true } : undefined,
    );
  },
};

export async function buildDefinitions() {
  const outfile = "dist/lib/definitions.js";
  const options = { entryPoints: [SOURCE], outfile, packages: "external", format: "esm", metafile: true };
  const { metafile } = await build({ ...BUNDLE_OPTIONS, ...options, plugins: [leaveOutAdminCode] });
  const heavy = metafile.outputs[outfile].imports.find(({ path }) => !/^(zod$|node:)/.test(path));
  if (!heavy) return;
  throw new Error(
    `${outfile} imports ${heavy.path}. One of the files that its comments name uses that outside a function. ` +
      "Move that use into a function, or into a file from which no command imports.",
  );
}
