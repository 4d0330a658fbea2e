// An operation's definition holds both its command and the functions that run in admin. Those functions import the
// database's libraries, which would add half to the time that a command takes to start. So the command line gets a
// copy of the definitions without them or the schemas of their results, and without whatever only those use.
import { readFileSync } from "node:fs";
import { ts } from "@ts-morph/common";
import { build } from "esbuild";
import { BUNDLE_OPTIONS } from "./workspace.mjs";

const SOURCE = "apps/cli/src/operator/definitions.ts";
const DEFINE = /^define(Operation|Change|Filter)$/;
const FOR_ADMIN = ["run", "count", "check", "apply", "follow", "hide", "output", "read", "where"];

/** An output that is not JSON is described by an object, and its command has no `--json`. */
const isForAdmin = ({ name, initializer }) =>
  FOR_ADMIN.includes(name?.text) && !(initializer && ts.isObjectLiteralExpression(initializer));

function withoutAdminCode(path, text) {
  const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest);
  const edits = [];
  function visit(node) {
    if (ts.isCallExpression(node) && DEFINE.test(node.expression.text ?? "")) {
      const unused = (node.arguments[0].properties ?? []).filter(isForAdmin);
      edits.push(...unused.map(({ pos, end, name }) => [pos, end, `${name.text}: {}`]));
    }
    ts.forEachChild(node, visit);
  }
  visit(file);
  // esbuild drops an unused schema or piece of SQL only if it is told that building it has no other effect.
  for (const { initializer } of file.statements.flatMap((one) => one.declarationList?.declarations ?? [])) {
    if (!initializer) continue;
    const { pos, end } = initializer;
    edits.push([pos, pos, "/* @__PURE__ */ (() => ("], [end, end, "))()"]);
  }
  edits.sort(([left], [right]) => right - left);
  return edits.reduce((rest, [from, to, replacement]) => rest.slice(0, from) + replacement + rest.slice(to), text);
}

const leaveOutAdminCode = {
  name: "leave-out-admin-code",
  setup({ onLoad, onResolve, resolve }) {
    onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const text = readFileSync(path, "utf8");
      if (/from "(zod|@hookwell\/(db|operations))"/.test(text))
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
