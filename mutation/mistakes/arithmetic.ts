import { evaluate } from '../evaluate.ts';
import { isMacroLoop, type Outline } from '../outline.ts';
import type { Syntax } from '../parse.ts';
import {
  dropBrackets,
  findField,
  findUser,
  listParts,
  readAssignment,
  readBinary,
  readBinding,
  readCall,
} from '../syntax.ts';
import { dropStatement, type Edit, type Rule } from './rule.ts';

const LEAST_MODULUS = 1000;
/** ` + 1` can follow these with no brackets. */
const TERM =
  /^(identifier|call|call_expression|method_invocation|subscript\w*|array_access|field_\w+|attribute|parenthesized_expression)$/;

/** The `n` of `n + 1`, `1 + n` or `n - 1`. */
function findShifted(node: Syntax): Syntax | null {
  const { left, operator, right } = readBinary(node) ?? {};
  if (left === undefined || right === undefined || (operator !== '+' && operator !== '-')) return null;
  if (right.text === '1') return left;
  return left.text === '1' && operator === '+' ? right : null;
}

export const dropOne: Rule = (node) => {
  const shifted = findShifted(node);
  return shifted === null ? [] : [{ mistake: 'off-by-one', node, to: shifted.text, form: 'value' }];
};

function shift(node: Syntax | undefined, step: 1 | -1): Edit[] {
  if (node === undefined || findShifted(node) !== null) return [];
  const edit = { mistake: 'off-by-one', node, form: 'value' } as const;
  if (/^-?(0|[1-9]\d{0,8})$/.test(node.text)) return [{ ...edit, to: `${Number(node.text) + step}` }];
  const isTerm = TERM.test(node.type) || /^([-+*%]|\/\/?)$/.test(readBinary(node)?.operator ?? '');
  return isTerm ? [{ ...edit, to: `${node.text} ${step > 0 ? '+' : '-'} 1` }] : [];
}

function listCommaParts(node: Syntax): Syntax[] {
  return node.type === 'comma_expression' ? listParts(node).flatMap(listCommaParts) : [node];
}

function shiftMacroLoop(loop: Syntax, { loopNames, macros }: Outline): Edit[] {
  const header = findField(loop, 'condition');
  const body = macros.get(loopNames.get(loop.start) ?? '')?.body ?? '';
  // A loop over a container has no bounds.
  if (header === undefined || /[^:]:[^:]|begin/.test(body)) return [];
  const [, first, second] = listCommaParts(dropBrackets(header));
  return [
    ...(second === undefined ? [] : shift(first, 1)),
    ...shift(second ?? first, -1),
    ...shift(second ?? first, 1),
  ];
}

/** A loop that starts or ends one step off. The test of a `for` is a boundary. */
export const shiftLoop: Rule = (node, outline) => {
  if (isMacroLoop(outline, node)) return shiftMacroLoop(node, outline);

  const call = readCall(node);
  if (outline.grammar === 'python' && call?.name === 'range') {
    const [first, second, step] = call.args;
    const forward = step?.text.startsWith('-') ? -1 : 1;
    if (second !== undefined) return [...shift(first, forward), ...shift(second, forward > 0 ? -1 : 1)];
    if (first === undefined || first.type === 'list_splat') return [];
    return [
      { mistake: 'off-by-one', node: first, to: `1, ${first.text}`, form: 'value' },
      ...shift(first, -1),
    ];
  }

  const start = findField(node, 'initializer') ?? findField(node, 'init');
  if (node.type !== 'for_statement' || start === undefined) return [];
  const value = (readBinding(start) ?? readBinding(findField(start, 'declarator') ?? null))?.right;
  if (value === undefined || /begin\(/.test(value.text)) return [];
  return shift(value, /--|-=/.test(findField(node, 'update')?.text ?? '') ? -1 : 1);
};

export const dropModulus: Rule = (node, outline) => {
  const mistake = 'missing-modulus';
  if (node.type === 'expression_statement' && readAssignment(listParts(node)[0] ?? null)?.operator === '%=')
    return [dropStatement(mistake, node, outline)];

  const binary = readBinary(node);
  if (binary?.operator !== '%' || /^(concatenated_)?string$/.test(binary.left.type)) return [];
  const { left, right } = binary;
  const sum = readBinary(dropBrackets(left));
  const isModulus = /mod/i.test(right.text) || evaluate(right, outline.constants) >= LEAST_MODULUS;
  // No one forgets the `%` of `n % 2 == 0` or of a digit. It is forgotten after a sum or a product.
  if (/^[=!]=$/.test(readBinary(findUser(node))?.operator ?? '') || (!isModulus && sum === null)) return [];

  const edits: Edit[] = [{ mistake, node, to: left.text, form: 'value' }];
  // `(a - b + MOD) % MOD` without the term that keeps it from being negative. Python needs none.
  if (sum?.operator === '+' && sum.right.text === right.text && outline.grammar !== 'python')
    edits.push({ mistake, node: dropBrackets(left), to: sum.left.text, form: 'value' });
  return edits;
};
