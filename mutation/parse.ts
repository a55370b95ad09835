import { join } from 'node:path';
import treeSitter, { type Node } from '@vscode/tree-sitter-wasm';
import { PACKAGE_FOLDER } from '../model/locations.ts';
import type { Grammar } from './change.ts';

/** The build copies the runtime and the grammars here. */
const PARSER_FOLDER = join(PACKAGE_FOLDER, 'dist', 'tree-sitter');
/** The library has one runtime for the process. Two starts that overlap would each make one, and mix their memory. */
const RUNTIME_READY: Promise<void> = treeSitter.Parser.init({
  locateFile: (name: string): string => join(PARSER_FOLDER, name),
});

/** A node of a syntax tree, as plain data: the parser's own nodes are slow to walk, and must be freed. */
export interface Syntax {
  readonly type: string;
  /** Its role in its parent, such as `condition`. */
  readonly field: string | null;
  readonly isNamed: boolean;
  /** The parser had to skip or invent something in it. */
  readonly hasError: boolean;
  readonly start: number;
  readonly end: number;
  readonly text: string;
  readonly parent: Syntax | null;
  readonly children: Syntax[];
}

/** Every node, parents first. It uses no recursion, since a long sum or chain of `else if` is a deep tree. */
function copyNodes(root: Node, text: string): Syntax[] {
  const nodes: Syntax[] = [];
  const cursor = root.walk();
  const parents: Syntax[] = [];
  for (;;) {
    const { nodeType: type, startIndex: start, endIndex: end } = cursor;
    const node: Syntax = {
      type,
      field: cursor.currentFieldName,
      isNamed: cursor.nodeIsNamed,
      hasError: cursor.currentNode.hasError,
      start,
      end,
      text: text.slice(start, end),
      parent: parents.at(-1) ?? null,
      children: [],
    };
    nodes.push(node);
    if (!type.endsWith('comment')) node.parent?.children.push(node);

    if (cursor.gotoFirstChild()) {
      parents.push(node);
      continue;
    }
    while (!cursor.gotoNextSibling()) {
      if (!cursor.gotoParent()) {
        cursor.delete();
        return nodes;
      }
      parents.pop();
    }
  }
}

/** Parses `masked`, which is `text` with the same offsets and without what the grammar would misread. */
export async function parseSource(grammar: Grammar, text: string, masked = text): Promise<Syntax[]> {
  await RUNTIME_READY;
  const parser = new treeSitter.Parser();
  try {
    parser.setLanguage(await treeSitter.Language.load(join(PARSER_FOLDER, `tree-sitter-${grammar}.wasm`)));
    const tree = parser.parse(masked);
    const nodes = tree === null ? [] : copyNodes(tree.rootNode, text);
    tree?.delete();
    return nodes;
  } finally {
    parser.delete();
  }
}
