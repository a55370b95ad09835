import { isLoop, type Outline } from '../outline.ts';
import type { Syntax } from '../parse.ts';
import {
  FUNCTIONS,
  findAround,
  findAroundOfType,
  findDefinedName,
  findField,
  listParts,
  nameVariable,
  readBinding,
  readCall,
} from '../syntax.ts';
import { dropStatement, type Rule } from './rule.ts';

const mistake = 'missing-reset';
const CLEARING_CALL = /^(clear|memset|fill|fill_n|reset|cache_clear)$/;
const EMPTY_VALUE =
  /^(0L*|-1|false|False|""|''|\[\]|\{\}|(set|dict|list)\(\)|new \w+(<.*>\(\)|\[.*\])|\[(0|False|-1)\] ?\*.*)$/;
const TEST_LOOP = /^while\s*\(\s*(t|tt|tc|tests?|(test_?)?cases)\s*--/i;

/** It is in a loop, or in a function other than `main`. */
function mayRunAgain(node: Syntax, outline: Outline): boolean {
  const repeats = (around: Syntax): boolean =>
    isLoop(outline, around) ||
    (FUNCTIONS.includes(around.type) && !/^(main|__init__)$/.test(findDefinedName(around)?.text ?? ''));
  return findAround(node, repeats) !== null;
}

/** Without the assignment, a variable that has no earlier value would be undefined, and not stale. */
function hasEarlierValue(target: Syntax, { nodes, grammar }: Outline): boolean {
  const name = nameVariable(target);
  const scope = findAroundOfType(target, FUNCTIONS);
  const earlier = nodes.filter(
    ({ type, text, start }): boolean => type === 'identifier' && text === name && start < target.start,
  );
  const local = earlier.filter((use): boolean => findAroundOfType(use, FUNCTIONS) === scope);
  if (grammar === 'python') return target.type !== 'identifier' || local.length > 0;
  return !local.some(
    ({ field, parent }): boolean =>
      field === 'declarator' &&
      parent?.type !== 'init_declarator' &&
      parent?.type !== 'parameter_declaration',
  );
}

export const dropReset: Rule = (node, outline) => {
  const [expression] = listParts(node);
  if (node.type !== 'expression_statement' || expression === undefined) return [];

  const binding = readBinding(expression);
  const isReset =
    binding === null
      ? CLEARING_CALL.test(readCall(expression)?.name ?? '')
      : EMPTY_VALUE.test(binding.right.text) && hasEarlierValue(binding.left, outline);
  return isReset && mayRunAgain(node, outline) ? [dropStatement(mistake, node, outline)] : [];
};

/** A variable that is new for each test of an input becomes `static`, and so acts as a global one that is never reset. */
export const keepLocal: Rule = (node, { grammar, nodes }) => {
  if (grammar !== 'cpp' || node.type !== 'declaration' || /^(static|const)/.test(node.text)) return [];
  if (
    !/^[^=(]*=\s*(0|false)\s*;$|^(std::)?(vector|(unordered_|multi)?(set|map)|(priority_)?queue|deque|stack)<[^=(]*;$/.test(
      node.text,
    )
  )
    return [];

  const owner = node.parent?.parent;
  const name = owner?.type === 'function_definition' ? findDefinedName(owner)?.text : undefined;
  const runsForEachTest = (loop: Syntax): boolean =>
    loop.type === 'while_statement' &&
    TEST_LOOP.test(loop.text) &&
    (loop === owner || (name !== undefined && findField(loop, 'body')?.text.includes(`${name}(`) === true));
  return nodes.some(runsForEachTest)
    ? [{ mistake, node, to: `static ${node.text}`, form: 'declaration' }]
    : [];
};
