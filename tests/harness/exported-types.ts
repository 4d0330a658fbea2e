import { fileURLToPath } from "node:url";
import { API, SignatureKind, SymbolFlags, TypeFormatFlags } from "typescript/sync";

const path = (relative) => fileURLToPath(new URL(`../../${relative}`, import.meta.url));

/** Asks the compiler what each entry file exports, and for the members of every type of ours that those mention. */
export function describeTypes(entries) {
  const api = new API({ cwd: path("") });
  try {
    const [{ checker }] = api.createSnapshot({ openProjects: [path("tsconfig.json")] }).getProjects();
    const original = (symbol) => (symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
    const isOurs = (symbol) => symbol.declarations.some(({ path }) => /^(?!.*node_modules).*\/src\//.test(path));
    const mentioned = new Set();

    function spell(type, owner, flags = 0) {
      const text = checker.typeToString(type, undefined, TypeFormatFlags.NoTruncation | flags);
      const place = owner.declarations[0].resolve();
      for (const name of text.match(/\b[A-Z]\w+/g) ?? []) {
        const found = checker.resolveName(name, SymbolFlags.Type, place);
        const symbol = found && original(found);
        if (symbol && isOurs(symbol) && !(symbol.flags & SymbolFlags.TypeParameter)) mentioned.add(symbol);
      }
      return text;
    }

    function describeExport(exported) {
      const symbol = original(exported);
      if (!isOurs(symbol)) return `${exported.name}, from a dependency`;
      if (symbol.flags & SymbolFlags.Type) mentioned.add(symbol);
      if (!(symbol.flags & SymbolFlags.Value)) return `type ${exported.name}`;
      const type = checker.getTypeOfSymbol(symbol);
      const [construct] = checker.getSignaturesOfType(type, SignatureKind.Construct);
      return `${exported.name}: ${construct ? checker.signatureToString(construct) : spell(type, symbol)}`;
    }

    function describeMembers(symbol) {
      const type = checker.getDeclaredTypeOfSymbol(symbol);
      if (symbol.flags & SymbolFlags.TypeAlias) {
        return [`${symbol.name} = ${spell(type, symbol, TypeFormatFlags.InTypeAlias)}`];
      }
      const members = checker.getPropertiesOfType(type).filter(isOurs);
      return members.map((member) => {
        const mark = member.flags & SymbolFlags.Optional ? "?" : "";
        const text = spell(checker.getTypeOfSymbol(member), member);
        return `${symbol.name}.${member.name}${mark}: ${mark ? text.replace(/ \| undefined$/, "") : text}`;
      });
    }

    const exports = Object.entries(entries).map(([name, file]) => {
      const module = checker.getSymbolOfSourceFile(path(file));
      return [name, checker.getExportsOfModule(module).map(describeExport)];
    });
    const members = [];
    // The set grows as it is walked.
    for (const symbol of mentioned) members.push(...describeMembers(symbol));
    return { ...Object.fromEntries(exports), "the types that these mention": members };
  } finally {
    api.close();
  }
}
