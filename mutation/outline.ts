import type { MutatedFile } from './change.ts';
import { parseSource, type Syntax } from './parse.ts';
import { type Preprocessed, preprocess } from './preprocess.ts';
import { findField, LOOPS, readAssignment, readBinding } from './syntax.ts';

/** What is known of a whole source, which a rule may need in order to judge one node. */
export interface Outline extends MutatedFile, Preprocessed {
  readonly nodes: readonly Syntax[];
  /** The names that get a value just once, with that value. */
  readonly constants: ReadonlyMap<string, Syntax>;
}

function listConstants(nodes: readonly Syntax[]): Map<string, Syntax> {
  const values = new Map<string, Syntax>();
  const variables = new Set<string>();
  for (const node of nodes) {
    const { left, operator, right } = readBinding(node) ?? readAssignment(node) ?? {};
    if (node.type === 'update_expression') variables.add(node.text.replace(/[-+\s]/g, ''));
    if (left === undefined || right === undefined) continue;
    if (operator !== '=' || values.has(left.text)) variables.add(left.text);
    values.set(left.text, right);
  }
  return new Map([...values].filter(([name]): boolean => !variables.has(name)));
}

export async function readOutline(file: MutatedFile): Promise<Outline> {
  const { grammar, text } = file;
  // A lone CR ends a line for the compilers, but not for the grammars.
  const lined = text.replace(/\r(?!\n)/g, '\n');
  const preprocessed: Preprocessed =
    grammar === 'cpp' ? preprocess(lined) : { masked: lined, macros: new Map(), loopNames: new Map() };
  const nodes = await parseSource(grammar, text, preprocessed.masked);
  return { ...file, ...preprocessed, nodes, constants: listConstants(nodes) };
}

export function isMacroLoop({ loopNames }: Outline, { type, start }: Syntax): boolean {
  return type === 'if_statement' && loopNames.has(start);
}

export function isLoop(outline: Outline, node: Syntax): boolean {
  return LOOPS.includes(node.type) || isMacroLoop(outline, node);
}

export function findLoopBody(loop: Syntax): Syntax | undefined {
  return findField(loop, 'body') ?? findField(loop, 'consequence');
}
