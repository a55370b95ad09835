import {
  CST,
  type Document,
  isAlias,
  isCollection,
  isNode,
  isPair,
  Lexer,
  Parser,
  type YAMLError,
} from 'yaml';
import { UserError } from './error.ts';
import { MEBIBYTE } from './limits.ts';

/** The parser keeps about a kilobyte for each word, mark, space and line end. */
const MOST_TOKENS = 300_000;
const DEEPEST_LEVEL = 64;
/** The parser's time grows with the square of the keys in a map, and of the anchors and aliases. */
const MOST_NAMES = 10_000;
const LARGEST_EXPANSION_BYTES = MEBIBYTE;

export function adviseOnSyntax({ code }: YAMLError, text: string): string {
  if (code === 'TAB_AS_INDENT') return 'Indent with spaces.';
  if (code === 'DUPLICATE_KEY') return 'Remove one of the two.';
  if (/^[ \w-]*(:?[\u00a0\u3000]|\uff1a)/m.test(text))
    return 'The file has a no-break or full-width space or colon beside a key. Type a plain one.';
  return 'Check the indentation, and put quotes around a value that holds braces, brackets or ": ".';
}

function limitError(path: string, limit: number, what: string): UserError {
  return new UserError(
    `${path} has more than ${limit.toLocaleString('en')} ${what}.`,
    'Check that it is the right file.',
  );
}

function countKeys(token: CST.Token | undefined): number {
  const isMap =
    token?.type === 'block-map' || (token?.type === 'flow-collection' && token.start.source === '{');
  return isMap ? token.items.length : 0;
}

/** Refuses a text that would take too much memory, time or stack to parse. */
export function checkYamlLimits(text: string, path: string): void {
  const parser = new Parser();
  let [tokenCount, nameCount] = [0, 0];
  for (const token of new Lexer().lex(text)) {
    if (token !== CST.SCALAR) tokenCount += 1;
    // Each escape can cost an error of its own.
    if (token.startsWith('"')) tokenCount += token.split('\\', MOST_TOKENS + 1).length - 1;
    if (token.startsWith('&') || token.startsWith('*')) nameCount += 1;
    Array.from(parser.next(token));

    if (tokenCount > MOST_TOKENS) throw limitError(path, MOST_TOKENS, 'words, marks and spaces');
    if (nameCount > MOST_NAMES) throw limitError(path, MOST_NAMES, 'anchors and aliases');
    if (parser.stack.length > DEEPEST_LEVEL) throw limitError(path, DEEPEST_LEVEL, 'levels');
    if (countKeys(parser.stack.at(-1)) > MOST_NAMES) throw limitError(path, MOST_NAMES, 'keys in one map');
  }
}

/** What a node grows by, and how deep it is, once its aliases are written out. */
interface Expansion {
  readonly addedBytes: number;
  readonly levels: number;
}

/** `anchors` holds what an alias of each name adds, or null while that anchor's own node is being measured. */
function measureExpansion(node: unknown, anchors: Map<string, Expansion | null>, path: string): Expansion {
  if (isAlias(node)) {
    const target = anchors.get(node.source);
    if (target === null)
      throw new UserError(`${path}: the alias *${node.source} lies inside its own anchor.`, 'Remove it.');
    return target ?? { addedBytes: 0, levels: 0 };
  }

  const { anchor, range } = isNode(node) ? node : {};
  if (anchor) anchors.set(anchor, null);

  let [addedBytes, levels] = [0, 0];
  const items = isCollection(node) ? node.items : [];
  for (const child of items.flatMap((item) => (isPair(item) ? [item.key, item.value] : [item]))) {
    const inner = measureExpansion(child, anchors, path);
    addedBytes += inner.addedBytes;
    levels = Math.max(levels, inner.levels + 1);
  }
  if (addedBytes > LARGEST_EXPANSION_BYTES)
    throw limitError(path, LARGEST_EXPANSION_BYTES / MEBIBYTE, 'MB of text in what its aliases repeat');
  if (levels > DEEPEST_LEVEL) throw limitError(path, DEEPEST_LEVEL, 'levels');

  if (anchor) anchors.set(anchor, { addedBytes: addedBytes + (range ? range[1] - range[0] : 0), levels });
  return { addedBytes, levels };
}

/** YAML reads a value such as `*.py` as an alias. Parsing accepts it, so the error has to be caught here. */
export function toPlainData(document: Document, path: string): unknown {
  measureExpansion(document.contents, new Map(), path);
  try {
    // The library's own limit on aliases would refuse a package that uses one anchor for a hundred cases.
    return document.toJS({ maxAliasCount: -1 }) ?? {};
  } catch (error) {
    throw new UserError(
      `${path}: ${(error as Error).message}.`,
      error instanceof ReferenceError ? 'Put quotes around a value that starts with *.' : 'Mend the YAML.',
    );
  }
}
