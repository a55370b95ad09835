import type { Outline } from '../outline.ts';
import type { Syntax } from '../parse.ts';
import {
  DECLARATIONS,
  findAround,
  findDefinedName,
  findField,
  nameVariable,
  readAssignment,
  readBinary,
  readBinding,
} from '../syntax.ts';
import type { Edit, Rule } from './rule.ts';

const mistake = 'narrowed-type';
const TYPE_NAMES: readonly string[] = [
  'sized_type_specifier',
  'primitive_type',
  'type_identifier',
  'integral_type',
];
const ALIASES: readonly string[] = ['type_definition', 'alias_declaration'];
const NARROWER: readonly (readonly [wide: RegExp, narrow: string])[] = [
  [/^((signed\s+)?long(\s+long)?(\s+int)?|int64_t)$/, 'int'],
  [/^(unsigned\s+long(\s+long)?(\s+int)?|uint64_t)$/, 'unsigned'],
  [/^__int128(_t)?$/, 'long long'],
];
/** One change to `typedef long long ll` reaches the whole program. */
const ALIAS_PRIORITY = 1000;

function narrow({ text }: Syntax, { nodes }: Outline): string | undefined {
  const alias = nodes.find(
    (node): boolean => ALIASES.includes(node.type) && findDefinedName(node)?.text === text,
  );
  const wideText = findField(alias, 'type')?.text ?? text;
  return NARROWER.find(([wide]): boolean => wide.test(wideText))?.[1];
}

/** A cast or a literal that makes a sum, a product or a shift wide. The whole calculation is chosen, as its type changes. */
function narrowOperand(operand: Syntax, span: Syntax, to: string): Edit[] {
  const binary = readBinary(operand.parent);
  if (!/^([*+]|<<)$/.test(binary?.operator ?? '') || (binary?.operator === '<<' && binary.right === operand))
    return [];

  const continues = (around: Syntax | null): boolean =>
    around?.type === 'parenthesized_expression' ||
    around?.type === 'unary_expression' ||
    (/^([-+*/%&|^]|<<|>>)$/.test(readBinary(around)?.operator ?? '') &&
      !/^(std::)?cout\b/.test(around?.text ?? ''));
  const node = findAround(operand, ({ parent }): boolean => !continues(parent)) ?? operand;
  return [{ mistake, node, span, to, form: 'value', priority: -1 }];
}

/** How many places add to these variables or multiply them. One that is only read and compared seldom overflows. */
function countGrowth(names: readonly string[], { nodes }: Outline): number {
  const isNamed = (node: Syntax): boolean => names.includes(nameVariable(node));
  return nodes.filter((node): boolean => {
    const assignment = readAssignment(node) ?? readBinding(node);
    if (assignment !== null)
      return isNamed(assignment.left) && /[*+]|<</.test(assignment.operator + assignment.right.text);
    const binary = readBinary(node);
    return binary?.operator === '*' && [binary.left, binary.right].some(isNamed);
  }).length;
}

export const narrowType: Rule = (node, outline) => {
  if (outline.grammar === 'python') return [];
  // After `#define int long long`, only that line can narrow anything.
  const isIntWide = outline.macros.has('int');
  if (/literal$/.test(node.type) && /^\d{1,9}ll?$/i.test(node.text) && !isIntWide)
    return narrowOperand(node, node, node.text.replace(/l+$/i, ''));

  const isWholeName = TYPE_NAMES.includes(node.type) && !TYPE_NAMES.includes(node.parent?.type ?? '');
  const to =
    isWholeName && node.field !== 'name' && node.field !== 'declarator' ? narrow(node, outline) : undefined;
  const owner = findAround(
    node.parent,
    ({ type }): boolean => !/^(type_descriptor|template_\w+|array_type|qualified_identifier)$/.test(type),
  );
  if (to === undefined || owner === null || node.text === 'int') return [];

  const edit = { mistake, node, to, form: 'declaration' } as const;
  if (ALIASES.includes(owner.type))
    return [{ ...edit, priority: owner.text.includes('<') ? 1 : ALIAS_PRIORITY }];
  if (isIntWide) return [];
  if (owner.type === 'cast_expression') return narrowOperand(owner, node, to);
  if (!DECLARATIONS.includes(owner.type) || /\b(const|constexpr|final)\b/.test(owner.text)) return [];

  const names = owner.children.filter(({ field }): boolean => field === 'declarator').map(nameVariable);
  const priority = countGrowth(names, outline);
  // Java's `long[] a = new long[n]` names its type twice.
  if (node.parent?.type === 'array_type')
    return priority > 0 ? [{ ...edit, node: owner, to: owner.text.replace(/\blong\b/g, to), priority }] : [];
  return priority > 0 ? [{ ...edit, priority }] : [];
};
