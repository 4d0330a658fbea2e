// The parts of Babel's plug-in interface that the loader uses. jiti bundles Babel without its types.

export interface Position {
  /** The first line is 1. */
  line: number;
  column: number;
}

export interface SyntaxNode {
  type: string;
  loc?: { start: Position; end: Position } | null;
  name?: string;
  value?: unknown;
  source?: SyntaxNode | null;
  expression?: SyntaxNode;
  callee?: SyntaxNode;
  arguments?: SyntaxNode[];
}

interface Babel {
  types: { traverseFast(root: SyntaxNode, visit: (node: SyntaxNode) => void): void };
}

export type BabelPlugin = (babel: Babel) => { pre(file: { ast: SyntaxNode }): void };

/** A plug-in that may change each node of a file, before any other plug-in sees the file. */
export const forEachNode =
  (visit: (node: SyntaxNode) => void): BabelPlugin =>
  ({ types }) => ({ pre: ({ ast }) => types.traverseFast(ast, visit) });
