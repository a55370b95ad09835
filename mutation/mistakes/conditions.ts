import { isMacroLoop } from '../outline.ts';
import type { Syntax } from '../parse.ts';
import {
  dropBrackets,
  findField,
  findUser,
  listParts,
  listStatements,
  readBinary,
  readBinding,
  readCall,
} from '../syntax.ts';
import { type Edit, type Rule, writeTruth } from './rule.ts';

const BOUNDARIES: Readonly<Record<string, string>> = { '<': '<=', '<=': '<', '>': '>=', '>=': '>' };
const CONJUNCTIONS: readonly string[] = ['&&', 'and'];
const CONNECTIVES: readonly string[] = [...CONJUNCTIONS, '||', 'or'];
const BRANCHES: readonly string[] = [
  'if_statement',
  'elif_clause',
  'conditional_expression',
  'ternary_expression',
];
const JUMP = /^(return|break|continue|goto)_statement$/;
const EXTREME = /^(ch|ck|f|)(min|max)(_element|)$/;

/** `if (a < b) a = b;` does the same with `<=`. */
function keepsExtreme(comparison: Syntax): boolean {
  const branch = findUser(comparison);
  const [statement, ...others] = listStatements(findField(branch, 'consequence'));
  const binding = readBinding(listParts(statement)[0] ?? null);
  if (binding === null || others.length > 0 || findField(branch, 'alternative')) return false;
  const sides = listParts(comparison).map(({ text }): string => text);
  return sides.includes(binding.left.text) && sides.includes(binding.right.text);
}

export const moveBoundary: Rule = (node, { grammar, text }) => {
  if (node.type !== 'binary_expression' && node.type !== 'comparison_operator') return [];
  // `f<2>(x)` can be read as two comparisons.
  const isOrdering = (other: Syntax | null): boolean => (readBinary(other)?.operator ?? '') in BOUNDARIES;
  if (grammar === 'cpp' && [node.parent, ...node.children].some(isOrdering)) return [];

  return node.children.flatMap(({ type, start, end }): Edit[] => {
    const other = BOUNDARIES[type];
    if (other === undefined || keepsExtreme(node)) return [];
    const to = text.slice(node.start, start) + other + text.slice(end, node.end);
    return [{ mistake: 'boundary', node, to, form: 'value' }];
  });
};

function isTested(node: Syntax): boolean {
  const { parent, field } = node;
  if (field === 'condition' || parent === null) return field === 'condition';
  if (CONNECTIVES.includes(readBinary(parent)?.operator ?? '') || parent.children[0]?.type === '!')
    return true;
  return dropBrackets(parent) !== parent && isTested(parent);
}

export const dropOperand: Rule = (node, outline) => {
  const binary = readBinary(node);
  if (binary === null || !CONNECTIVES.includes(binary.operator)) return [];
  const { left, operator, right } = binary;

  // Of `a && b && c` one part is dropped at a time, and the inner operation sees to `a` and `b`.
  const droppable = readBinary(left)?.operator === operator ? [right] : [left, right];
  return droppable.map((dropped): Edit => {
    const kept = dropped === left ? right : left;
    const edit = { mistake: 'dropped-condition', node, form: 'condition' } as const;
    // In C++ the part that is kept could be a number, where the whole was 0 or 1.
    const isTruth =
      outline.grammar !== 'cpp' ||
      isTested(node) ||
      /^([<>]=?|[=!]=)$/.test(readBinary(kept)?.operator ?? '');
    if (isTruth && !/[\r\n]/.test(node.text)) return { ...edit, to: kept.text };
    return { ...edit, span: dropped, to: writeTruth(outline, CONJUNCTIONS.includes(operator)) };
  });
};

export const dropBranch: Rule = (branch, outline) => {
  if (!BRANCHES.includes(branch.type) || isMacroLoop(outline, branch)) return [];
  // Python's `a if c else b` has no named parts.
  const test = findField(branch, 'condition') ?? listParts(branch)[1];
  const node = test && dropBrackets(test);
  if (node === undefined || /^(condition_clause|declaration|true|false)$/.test(node.type)) return [];
  // What a test assigns is needed later.
  if (/[^=!<>]=[^=]/.test(node.text)) return [];

  const skipped: Edit = {
    mistake: 'dropped-special-case',
    node,
    to: writeTruth(outline, false),
    form: 'condition',
  };
  const isGuard =
    branch.type === 'if_statement' &&
    findField(branch, 'alternative') === undefined &&
    !listStatements(findField(branch, 'consequence')).some(({ type }): boolean => JUMP.test(type));
  return isGuard
    ? [skipped, { ...skipped, mistake: 'dropped-condition', to: writeTruth(outline, true) }]
    : [skipped];
};

export const swapExtreme: Rule = (node, { nodes, macros, text }) => {
  const call = readCall(node);
  const [, prefix, extreme, suffix] = EXTREME.exec(call?.name ?? '') ?? [];
  if (call === null || extreme === undefined || call.args.length === 0) return [];

  const to = `${prefix}${extreme === 'min' ? 'max' : 'min'}${suffix}`;
  if (prefix?.startsWith('c') && !macros.has(to) && !nodes.some((other): boolean => other.text === to))
    return [];
  const span = { start: call.nameEnd - to.length, end: call.nameEnd };
  // Java takes no `?:` for a statement.
  const statement =
    node.parent?.type === 'expression_statement' && text[node.parent.end - 1] === ';' ? node.parent : null;
  return [
    { mistake: 'min-for-max', node: statement ?? node, span, to, form: statement ? 'statement' : 'value' },
  ];
};
