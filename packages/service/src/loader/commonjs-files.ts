// jiti guesses from a file's text whether it is an ES module, and mistakes some CommonJS bundles for one, such as
// Prisma's runtime. It then gives the file its own `require`, which marks every module as an ES module. A bundler's
// helpers believe that mark, and find no default export.
import { createRequire, isBuiltin } from "node:module";
import { compileFunction } from "node:vm";

export function isCommonJs(source: string): boolean {
  try {
    compileFunction(source);
    return true;
  } catch {
    return false;
  }
}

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
