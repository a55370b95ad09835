import type { Choice } from './change.ts';
import { evaluate } from './evaluate.ts';
import type { Edit } from './mistakes/rule.ts';
import type { Outline } from './outline.ts';
import type { Syntax } from './parse.ts';
import { BLOCKS, DECLARATIONS, findAround, findAroundOfType, readBinary, readCall } from './syntax.ts';

const CONSTANT_PLACES: readonly string[] = [
  'template_argument_list',
  'enumerator',
  'sizeof_expression',
  'decltype',
  'switch_label',
  'bitfield_clause',
];
const CONSTANT_WORD = /^(constexpr|consteval|constinit)$/;

/** Whether the compiler must know the value of `node`, judging by one of the nodes around it. */
function needsConstant(node: Syntax, around: Syntax, { constants }: Outline): boolean {
  const { type, field, parent, children } = around;
  if (CONSTANT_PLACES.includes(type) || (field === 'value' && parent?.type === 'case_statement')) return true;

  const words = children.flatMap((child): Syntax[] =>
    /qualifier|specifier|modifiers/.test(child.type) ? child.children : [child],
  );
  if (words.some((word): boolean => CONSTANT_WORD.test(word.type))) return true;

  const isFixed =
    DECLARATIONS.includes(type) && words.some((word): boolean => /^(const|final|static)$/.test(word.type));
  return (isFixed || field === 'size') && !Number.isNaN(evaluate(node, constants));
}

/** After `#define N 5 + 1`, brackets around `a * N` would change its value. So may brackets around a macro's argument. */
function defiesBrackets(node: Syntax, { macros }: Outline): boolean {
  const isLoose = (word: string): boolean => {
    let body = macros.get(word)?.body.trim() ?? '';
    for (let before = ''; before !== body; )
      [before, body] = [body, body.replace(/\([^()]*\)|\[[^[\]]*\]/g, 'x')];
    return /\w\s*([-+*/%&|^?]|<<)/.test(body);
  };
  const isArithmetic = /^[-+*/%]$/.test(readBinary(node)?.operator ?? '') || /^\w+(\(|$)/.test(node.text);
  if (isArithmetic && readBinary(node.parent) !== null && node.text.match(/\w+/g)?.some(isLoose)) return true;

  const macro =
    node.parent?.type === 'argument_list' ? macros.get(readCall(node.parent.parent)?.name ?? '') : undefined;
  return macro !== undefined && /\w\s*([*/%.]|##)|[-*/%!#]\s*[a-z]/i.test(macro.body);
}

/** Null where a program cannot choose the edit as it runs. */
export function findChoice({ node, form }: Edit, outline: Outline): Choice | null {
  const { start, end, text } = node;
  if (form === 'declaration' || outline.grammar === 'python' || /^\s*#/m.test(text)) return null;

  // Java sets its fields as it runs. A constant among them is caught below.
  const isRun =
    findAroundOfType(node, outline.grammar === 'java' ? [...BLOCKS, 'field_declaration'] : BLOCKS) !== null;
  if (!isRun || findAround(node, (around): boolean => needsConstant(node, around, outline)) !== null)
    return null;
  return form === 'value' && defiesBrackets(node, outline) ? null : { start, end, form };
}
