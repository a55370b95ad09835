import { findLoopBody, isLoop, type Outline } from './outline.ts';
import type { Syntax } from './parse.ts';
import {
  FUNCTIONS,
  findAround,
  findDefinedName,
  findField,
  listStatements,
  readBinding,
  readCall,
} from './syntax.ts';

const CLASSES: readonly string[] = [
  'class_specifier',
  'struct_specifier',
  'class_declaration',
  'class_definition',
];
/** The language or its library calls these, though the source never names them. */
const CALLED_UNNAMED =
  /^(main|operator\b.*|~.*|__\w+__|begin|end|compare|compareTo|equals|hashCode|toString|run)$/s;
const READS_INPUT =
  /\bcin\b|\b(f?scanf|getline|getchar\w*|fread|f?gets|input|read|readlines?|read(Line|Int|Long)|next(Int|Long|Double|Line|Token))\s*\(|\bstdin\b/;
const READS_BYTES = /\b(getchar\w*|fread)\s*\(/;
const READER_CLASS = /Reader|Scanner|Kattio|IO$|Input/;
const DEBUGS =
  /^((std::)?(cerr|clog)\b|(static_)?assert\b|(debug|dbg|trace)\s*\(|System\.err\b|raise\b|throw\b)|\bstderr\b/i;
const SIMPLE_STATEMENTS = /^(expression_statement|(assert|raise|throw)_statement|static_assert_declaration)$/;

/** A function, a class, or a constant or type name outside all of these. */
function findName(node: Syntax): Syntax | undefined {
  if (FUNCTIONS.includes(node.type)) return findDefinedName(node);
  if (CLASSES.includes(node.type) && findField(node, 'body')) return findDefinedName(node);
  if (node.type === 'type_definition' || node.type === 'alias_declaration') return findDefinedName(node);

  const { left, right } = readBinding(node) ?? {};
  const isGlobal = ['translation_unit', 'module', 'class_body'].includes(node.parent?.parent?.type ?? '');
  return isGlobal && left?.type === 'identifier' && !/\w\(/.test(right?.text ?? '') ? left : undefined;
}

/** The definitions that nothing reaches, as most of a contestant's template. Names are matched without their scopes. */
function findUnused({ nodes, macros, loopNames, grammar }: Outline): Set<Syntax> {
  const names = new Map(
    nodes.flatMap((node) => [findName(node)].flatMap((name) => (name ? [[node, name] as const] : []))),
  );
  const findOwner = (node: Syntax): Syntax | null => findAround(node.parent, (around) => names.has(around));
  const wordsByOwner = new Map<Syntax | null, string[]>();
  for (const node of nodes) {
    const word = /identifier$|^primitive_type$/.test(node.type)
      ? node.text
      : node.type === 'if' && loopNames.get(node.start);
    const owner = word ? findOwner(node) : null;
    if (!word || (owner !== null && names.get(owner) === node)) continue;
    if (!wordsByOwner.has(owner)) wordsByOwner.set(owner, []);
    wordsByOwner.get(owner)?.push(word);
  }

  const usedWords = new Set<string>();
  const use = (word: string): void => {
    if (usedWords.has(word)) return;
    usedWords.add(word);
    for (const inner of macros.get(word)?.body.match(/\w+/g) ?? []) use(inner);
  };
  wordsByOwner.get(null)?.forEach(use);

  // In a source with no start of its own, a grader may call anything.
  const main = [...names].find(([, { text }]): boolean => text === 'main')?.[0];
  const hasStart =
    grammar === 'python'
      ? nodes.some((node) => /^(print|input|write)$/.test(readCall(node)?.name ?? ''))
      : main !== undefined;
  const isStart = (definition: Syntax): boolean =>
    hasStart
      ? main !== undefined && definition.start <= main.start && main.end <= definition.end
      : findField(definition, 'body') !== undefined;

  const unused = new Set(names.keys());
  for (let count = -1; count !== unused.size; ) {
    count = unused.size;
    for (const definition of unused) {
      const name = names.get(definition)?.text ?? '';
      const owner = findOwner(definition);
      if (owner !== null && unused.has(owner)) continue;
      if (!usedWords.has(name) && !CALLED_UNNAMED.test(name) && !isStart(definition)) continue;
      unused.delete(definition);
      wordsByOwner.get(definition)?.forEach(use);
    }
  }
  return unused;
}

/** Whether all that it does is to read input or to help in debugging. */
function isChore(outline: Outline, node: Syntax): boolean {
  const { type, field, start, end } = node;
  const code = outline.masked.slice(start, end);
  if (SIMPLE_STATEMENTS.test(type)) {
    const macro = outline.macros.get(/^\w+(?=\s*\()/.exec(code)?.[0] ?? '');
    const isDebugMacro =
      macro !== undefined && (macro.isConditional || /^\s*$|\bcerr\b|\bstderr\b/.test(macro.body));
    // A lambda or a print may read in one place and solve in another.
    return isDebugMacro || DEBUGS.test(code) || (READS_INPUT.test(code) && !/^print\b|\{/.test(code));
  }

  if (field === 'condition') return READS_INPUT.test(code) || code.includes('__name__');
  if (CLASSES.includes(type))
    return READER_CLASS.test(findDefinedName(node)?.text ?? '') && !/\bmain\b/.test(code);
  if (FUNCTIONS.includes(type))
    return (
      READS_BYTES.test(code) && /^(read|scan|get|next|in|gc|rd)/i.test(findDefinedName(node)?.text ?? '')
    );
  if (!isLoop(outline, node) && (type !== 'if_statement' || findField(node, 'alternative'))) return false;

  const statements = listStatements(findLoopBody(node));
  const isBare = (statement: Syntax): boolean =>
    statement.type === 'declaration' && !/[=(]/.test(statement.text);
  return (
    statements.length > 0 && statements.every((statement) => isBare(statement) || isChore(outline, statement))
  );
}

/** The nodes in which a mistake says something about the tests: not dead code, debugging or the reading of input. */
export function listRelevantNodes(outline: Outline): Syntax[] {
  const skipped = findUnused(outline);
  return outline.nodes.filter((node): boolean => {
    if ((node.parent !== null && skipped.has(node.parent)) || isChore(outline, node)) skipped.add(node);
    return node.isNamed && !skipped.has(node);
  });
}
