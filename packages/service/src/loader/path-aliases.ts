import { fileURLToPath } from "node:url";
import { type BabelPlugin, forEachNode, type SyntaxNode } from "./babel.ts";
import type { Tsconfig } from "./tsconfig.ts";

/** The node that names the module, in any form of `import`, `export … from` or `require`. */
function specifierOf(node: SyntaxNode): SyntaxNode | null | undefined {
  if (node.type === "TSExternalModuleReference") return node.expression;
  if (node.type !== "CallExpression") return node.source;
  return node.callee?.type === "Import" || node.callee?.name === "require" ? node.arguments?.[0] : undefined;
}

/**
 * Replaces each import that `paths` or `baseUrl` maps to a file with that file's path. jiti has an option for this, but
 * it applies one tsconfig.json to all files, and would let `paths` replace the running copy of Hookwell.
 */
export function rewritePathAliases(
  tsconfigs: readonly Tsconfig[],
  resolveFile: (path: string) => string | undefined,
  reserved: readonly string[],
): BabelPlugin {
  return forEachNode((node) => {
    const specifier = specifierOf(node);
    const name = specifier?.value;
    if (!specifier || typeof name !== "string" || reserved.includes(name)) return;
    for (const candidate of tsconfigs.flatMap((tsconfig) => tsconfig.candidates(name))) {
      const url = resolveFile(candidate);
      // A declaration file only describes a package, which Node then finds by its name.
      if (!url || /\.d\.[cm]?ts$/.test(url)) continue;
      specifier.value = fileURLToPath(url);
      return;
    }
  });
}
