import type { Outline } from './outline.ts';
import type { Syntax } from './parse.ts';
import { dropBrackets, findField, readBinary, readCall } from './syntax.ts';

const MOST_DEPTH = 12;
const NAMED_VALUES: readonly (readonly [pattern: RegExp, value: number])[] = [
  [/^(U?L?LONG_MAX|LONG_LONG_MAX|INT64_MAX|Long\.MAX_VALUE|sys\.maxsize)$/, 2 ** 63],
  [/^(std::)?numeric_limits<(ll|long long|long|int64_t)>::max\(\)$/, 2 ** 63],
  [/^(INT_MAX|INT32_MAX|Integer\.MAX_VALUE|(std::)?numeric_limits<int>::max\(\))$/, 2 ** 31],
  [/^(LLONG_MIN|INT64_MIN|Long\.MIN_VALUE|float\(['"]-inf['"]\))$/, -(2 ** 63)],
  [/^(INT_MIN|Integer\.MIN_VALUE)$/, -(2 ** 31)],
  [/^(float\(['"]inf['"]\)|math\.inf)$/, 2 ** 63],
];
const OPERATIONS: Readonly<Record<string, (left: number, right: number) => number>> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '**': (left, right) => left ** right,
  '<<': (left, right) => left * 2 ** right,
};

/** Roughly the value of a constant expression, or NaN. Without `constants`, a name has no value. */
export function evaluate(bracketed: Syntax, constants?: Outline['constants'], depth = 0): number {
  const node = dropBrackets(bracketed);
  const { type, text, children } = node;
  const evaluatePart = (part: Syntax | undefined): number =>
    part === undefined || depth > MOST_DEPTH ? Number.NaN : evaluate(part, constants, depth + 1);

  if (/number_literal|integer|float(ing_point_literal)?$/.test(type))
    return Number(text.replace(/['_]|[ul]+$/gi, ''));
  if (type === 'identifier' && constants?.has(text)) return evaluatePart(constants.get(text));
  if (type === 'cast_expression') return evaluatePart(findField(node, 'value'));
  if (type.startsWith('unary_') && text.startsWith('-')) return -evaluatePart(children[1]);

  const binary = readBinary(node);
  if (binary !== null)
    return OPERATIONS[binary.operator]?.(evaluatePart(binary.left), evaluatePart(binary.right)) ?? Number.NaN;

  const call = readCall(node);
  if (call?.name === 'int' || call?.name === 'll') return evaluatePart(call.args[0]);
  return NAMED_VALUES.find(([pattern]): boolean => pattern.test(text))?.[1] ?? Number.NaN;
}
