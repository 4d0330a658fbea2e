// jiti guesses from a file's text whether it is an ES module, and mistakes some CommonJS bundles for one, such as
// Prisma's runtime. It then gives the file its own `require`, which marks every module as an ES module. A bundler's
// helpers believe that mark, and find no default export.

import { createRequire, isBuiltin } from "node:module";
import { compileFunction } from "node:vm";
import { tryRead } from "@hookwell/core";

export const isCommonJs = (source: string): boolean => tryRead(() => compileFunction(source)) !== undefined;

/** Node's own `require` for built-in modules and packages. The project's own files may still need compiling. */
export function preferNodeRequire(jitiRequire: NodeJS.Require, filename: string): NodeJS.Require {
  const nodeRequire = createRequire(filename);
  function load(id: string): unknown {
    if (isBuiltin(id)) return nodeRequire(id);
    const file = jitiRequire.resolve(id);
    return /[\\/]node_modules[\\/].*\.c?js$/.test(file) ? nodeRequire(file) : jitiRequire(id);
  }
  return Object.assign(load, jitiRequire);
}
