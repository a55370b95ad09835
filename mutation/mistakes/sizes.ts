import { evaluate } from '../evaluate.ts';
import type { Outline } from '../outline.ts';
import type { Syntax } from '../parse.ts';
import { findAround, findUser, nameVariable, readBinary, readBinding, readCall } from '../syntax.ts';
import type { Rule } from './rule.ts';

const LEAST_ARRAY_LENGTH = 100;
const LEAST_INFINITY = 1e8;
/** From here on, an infinity is meant for 64 bits. */
const LEAST_WIDE_INFINITY = 1e11;
const USUAL_MODULI: readonly number[] = [1e9 + 7, 1e9 + 9, 998244353];

/** The value of an expression of literals that is no part of a larger one. Otherwise NaN. */
function evaluateWhole(node: Syntax): number {
  const value = evaluate(node);
  const isPart = !Number.isNaN(value) && node.parent !== null && !Number.isNaN(evaluate(node.parent));
  return isPart ? Number.NaN : value;
}

/** Whether it gives an array its length, alone or in a sum or a product. */
function isLength(node: Syntax): boolean {
  const isArithmetic = (around: Syntax | null): boolean =>
    around?.type === 'parenthesized_expression' || /^[-+*]$/.test(readBinary(around)?.operator ?? '');
  const whole = findAround(node, ({ parent }): boolean => !isArithmetic(parent)) ?? node;
  const { parent, field } = whole;
  if (readBinary(whole)?.left.type === 'list')
    return findAround(node, ({ type }) => type === 'list') === null;
  if (field === 'size' || parent?.type === 'dimensions_expr') return true;

  // `vector<int> a(N)`, which the grammar may take for a function's declaration.
  const list = findAround(parent, ({ type }): boolean => type !== 'parameter_declaration');
  const declaration = list?.parent?.parent;
  return (
    /^(argument|parameter)_list$/.test(list?.type ?? '') &&
    list?.children[1]?.start === whole.start &&
    declaration?.type === 'declaration' &&
    /^(std::)?(vector|vi|vl)/.test(declaration.text)
  );
}

/** The variable that gets this node as its value. */
function findBoundName(node: Syntax): string | null {
  const binding = readBinding(node.parent);
  return binding?.right === node ? nameVariable(binding.left) : null;
}

function listUses({ nodes }: Outline, name: string | null): Syntax[] {
  return nodes.filter(({ type, text }): boolean => type.endsWith('identifier') && text === name);
}

/** Half the length, as when a bound is misread or each edge is stored twice. */
export const shrinkArray: Rule = (node, outline) => {
  const length = evaluateWhole(node);
  if (!(length >= LEAST_ARRAY_LENGTH && length < LEAST_INFINITY)) return [];

  const name = findBoundName(node);
  const useCount = outline.constants.has(name ?? '') ? listUses(outline, name).filter(isLength).length : 0;
  if (useCount === 0 && !isLength(node)) return [];
  return [
    { mistake: 'small-array', node, to: `${Math.floor(length / 2)}`, form: 'value', priority: useCount },
  ];
};

function isModulus(node: Syntax, outline: Outline): boolean {
  const name = findBoundName(node);
  const dividesBy = (use: Syntax): boolean =>
    use.field === 'right' && /^%/.test(use.parent?.children[1]?.type ?? '');
  if (/inf/i.test(name ?? '')) return false;
  return (
    USUAL_MODULI.includes(evaluate(node)) ||
    /mod|seed|hash/i.test(name ?? '') ||
    listUses(outline, name).some(dividesBy)
  );
}

export const shrinkInfinity: Rule = (node, outline) => {
  const value = evaluateWhole(node);
  if (!(Math.abs(value) >= LEAST_INFINITY)) return [];

  // It is stored, returned or fills an array. In a sum or a comparison, a large number is more likely the statement's.
  const user = findUser(node);
  const isArgument =
    user?.type === 'argument_list' &&
    !/^(setrecursionlimit|stack_size|pow)$/.test(readCall(user.parent)?.name ?? '');
  const isStored =
    findBoundName(node) !== null || /^(return_statement|list|list_comprehension)$/.test(user?.type ?? '');
  if (!(isStored || isArgument) || isModulus(node, outline)) return [];

  const exponent = Math.abs(value) >= LEAST_WIDE_INFINITY ? 9 : 6;
  // The type stays, since `min` takes two of one type.
  const isReal = /^[-\d.]+e[\d\s+-]+$/i.test(node.text);
  const isLong = /\dl|LONG|64|Long|\bll\b/i.test(node.text);
  const suffix = isLong ? { cpp: 'LL', java: 'L', python: '' }[outline.grammar] : '';
  const small = isReal
    ? `1e${exponent}`
    : outline.grammar === 'python'
      ? `10**${exponent}`
      : `${10 ** exponent}${suffix}`;
  return [{ mistake: 'small-infinity', node, to: value < 0 ? `-${small}` : small, form: 'value' }];
};
