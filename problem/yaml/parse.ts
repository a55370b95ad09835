import { type Document, isMap, isPair, isScalar, isSeq, LineCounter, parseDocument, visit } from 'yaml';
import { UserError } from '../../model/error.ts';
import { displayPath } from '../../model/locations.ts';
import { readTextFile } from '../../model/text-file.ts';
import { adviseOnSyntax, checkYamlLimits, toPlainData } from '../../model/yaml-data.ts';

interface YamlOptions {
  /** From `readTextFile`. Defaults to what the file holds. */
  readonly text?: string;
  /** The keys whose values are parsed as numbers. Every other number is kept as text. */
  readonly numericKeys?: readonly unknown[];
  /** Allows `<<` and repeated keys, as the libraries of other judges do. */
  readonly isForeign?: boolean;
}

export interface YamlFile {
  readonly document: Document;
  readonly data: unknown;
  /** Says where a key is, for a message: "judgekit.yaml, line 3: limits.time". */
  describePlace(keys: readonly string[]): string;
}

/** Turns numbers back into their text, because parsing loses how `1e-6`, `0.10` or `007` was written. */
function keepNumbersAsWritten(document: Document, numericKeys: readonly unknown[]): void {
  visit(document, {
    Scalar(role, node, ancestors): void {
      const parent = ancestors.at(-1);
      const isNumeric =
        role === 'value' && isPair(parent) && isScalar(parent.key) && numericKeys.includes(parent.key.value);
      if (
        (role === 'key' && typeof node.value !== 'symbol') ||
        (typeof node.value === 'number' && !isNumeric)
      )
        node.value = node.source;
    },
  });
}

function findOffset(node: unknown, [key, ...rest]: readonly string[]): number | undefined {
  if (isSeq(node) && key !== undefined) return findOffset(node.items[Number(key)], rest);
  const pair = isMap(node)
    ? node.items.find((item) => isScalar(item.key) && item.key.value === key)
    : undefined;
  return pair && (findOffset(pair.value, rest) ?? (isScalar(pair.key) ? pair.key.range?.[0] : undefined));
}

export function parseYaml(path: string, options: YamlOptions): YamlFile {
  const { text = readTextFile(path), numericKeys = [], isForeign = false } = options;
  const name = displayPath(path);
  checkYamlLimits(text, name);

  const lineCounter = new LineCounter();
  const document = parseDocument(text, {
    lineCounter,
    prettyErrors: false,
    logLevel: 'error',
    merge: isForeign,
    uniqueKeys: !isForeign,
  });

  const lineAt = (offset: number): string => `${name}, line ${lineCounter.linePos(offset).line}`;
  const [error] = document.errors;
  if (error !== undefined)
    throw new UserError(`${lineAt(error.pos[0])}: ${error.message}.`, adviseOnSyntax(error, text));

  keepNumbersAsWritten(document, numericKeys);

  return {
    document,
    data: toPlainData(document, name),
    describePlace: (keys) =>
      `${lineAt(findOffset(document.contents, keys) ?? 0)}: ${keys.join('.') || 'the file'}`,
  };
}
