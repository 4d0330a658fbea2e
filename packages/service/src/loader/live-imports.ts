// jiti remembers the first value that it reads from an imported module. With `tsc` an import is always the current
// value, and two common patterns rely on that: `export let db`, assigned later, and classes that import each other.

/** Reads a compiled module's own exports afresh each time, and leaves every other kind of module to jiti. */
function withLiveExports(module: unknown): unknown {
  const marker = Object.getOwnPropertyDescriptor(Object(module), "__esModule");
  // Compilers hide this marker. Where it is enumerable, this is Node's view of a CommonJS package.
  if (!marker || marker.enumerable) return module;
  return new Proxy(module as object, {
    get(target, name) {
      const own = Object.getOwnPropertyDescriptor(target, name);
      if (!own) return Reflect.get(target, name);
      return own.get ? own.get() : own.value;
    },
  });
}

type Import = (...args: unknown[]) => Promise<unknown>;

export function withLiveImports(jitiImport: Import): Import {
  return (...args) => jitiImport(...args).then(withLiveExports);
}
