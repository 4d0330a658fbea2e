// Compiles the files that Babel would get wrong with TypeScript's own compiler. Loading that compiler takes a few
// tenths of a second and tens of megabytes, so it happens only when a file needs it.
//
// The compiler comes from ts-morph's package, since `typescript` itself would install a second `tsc` command in the
// user's project.
import { createRequire, SourceMap } from "node:module";
import type { ts } from "@ts-morph/common";
import type { TransformOptions } from "jiti";
import { type BabelPlugin, forEachNode, type Position } from "./babel.ts";
import type { CompilerOptions } from "./tsconfig.ts";

// These may also match text in a string or comment, which costs only time.
const CLASS = /\bclass\b/;
const DECORATOR = /(?<=^|[\s(,{;=])@[\w$(](?<!^[ \t]*(?:\*|\/[/*]).*)/m;
const OTHER_SYNTAX = /\bnamespace\s+[\w$.]+\s*\{|\busing\s+[\w$]+\s*(?:[=:]|of\b)|\baccessor\s+[#\w$]+\s*[!:=;]/;

const hasDecorators = (source: string) => CLASS.test(source) && DECORATOR.test(source);

/** Whether a class's fields are defined as in standard JavaScript, as Babel does, or assigned in its constructor. */
function definesClassFields({ useDefineForClassFields, target = "esnext" }: CompilerOptions = {}): boolean {
  return useDefineForClassFields ?? !/^es(?:[356]|201\d|202[01])$/i.test(target);
}

export function needsTypeScript(
  { source, filename, ts }: TransformOptions,
  options: CompilerOptions | undefined,
): boolean {
  if (!ts) return false;
  // Babel would remove the import of a custom factory as unused.
  if (filename?.endsWith(".tsx") && (options?.jsxFactory || options?.jsxFragmentFactory)) return true;
  return hasDecorators(source) || OTHER_SYNTAX.test(source) || (CLASS.test(source) && !definesClassFields(options));
}

/** The two kinds of decorators look the same, so only tsconfig.json can tell which kind a file has. */
function optionsWithoutTsconfig(source: string, filename: string): CompilerOptions {
  if (hasDecorators(source)) {
    process.emitWarning(
      `${filename} has decorators and no tsconfig.json, so they are compiled as experimentalDecorators. ` +
        "Deploy your tsconfig.json with your code.",
    );
  }
  return { experimentalDecorators: true, emitDecoratorMetadata: true };
}

/** jiti keeps each node on its line, so a stack trace is right once the nodes have their lines in the user's file. */
function restoreLines(sourceMapText: string): BabelPlugin {
  const map = new SourceMap(JSON.parse(sourceMapText));
  function original({ line, column }: Position): Position {
    const entry = map.findEntry(line - 1, column);
    // Code that the compiler added has no entry of its own, and stays on the line of whatever precedes it.
    const isMapped = "originalLine" in entry && entry.generatedLine === line - 1;
    return { line: isMapped ? entry.originalLine + 1 : 1, column: 0 };
  }
  return forEachNode((node) => {
    // Not its real end: the code that applies a decorator comes before the method, and would push the method down.
    const start = node.loc && original(node.loc.start);
    if (start) node.loc = { start, end: start };
  });
}

function describeSyntaxError(compiler: typeof ts, { file, start = 0, messageText }: ts.Diagnostic): string {
  const position = file?.getLineAndCharacterOfPosition(start);
  const place = position ? `\n ${file?.fileName}:${position.line + 1}:${position.character + 1}` : "";
  return compiler.flattenDiagnosticMessageText(messageText, "\n") + place;
}

/** Returns JavaScript whose imports and JSX are still as written, for Babel to finish. */
export function compileWithTypeScript(source: string, filename: string, given: CompilerOptions | undefined) {
  const compiler: typeof ts = createRequire(import.meta.url)("@ts-morph/common").ts;
  const options = given ?? optionsWithoutTsconfig(source, filename);
  const { outputText, sourceMapText, diagnostics } = compiler.transpileModule(source, {
    fileName: filename,
    reportDiagnostics: true,
    compilerOptions: {
      // The newest target that leaves neither decorators nor `using` for Node to run.
      target: compiler.ScriptTarget.ES2022,
      module: compiler.ModuleKind.Preserve,
      jsx: compiler.JsxEmit.Preserve,
      sourceMap: true,
      useDefineForClassFields: definesClassFields(options),
      experimentalDecorators: options.experimentalDecorators,
      emitDecoratorMetadata: options.experimentalDecorators && options.emitDecoratorMetadata,
      // This decides the metadata of a field whose type includes null.
      strictNullChecks: options.strictNullChecks ?? options.strict,
      verbatimModuleSyntax: options.verbatimModuleSyntax,
      jsxFactory: options.jsxFactory,
      jsxFragmentFactory: options.jsxFragmentFactory,
    },
  });
  const syntaxError = diagnostics?.find(({ file }) => file);
  if (syntaxError) throw new Error(describeSyntaxError(compiler, syntaxError));
  return { code: outputText, restoreLines: restoreLines(sourceMapText as string) };
}
