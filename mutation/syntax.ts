import type { Syntax } from './parse.ts';

// The three grammars name the same things differently, so each list has the names of all.
export const LOOPS: readonly string[] = [
  'for_statement',
  'for_range_loop',
  'enhanced_for_statement',
  'while_statement',
  'do_statement',
];
export const FUNCTIONS: readonly string[] = [
  'function_definition',
  'method_declaration',
  'constructor_declaration',
];
export const BLOCKS: readonly string[] = ['compound_statement', 'block', 'constructor_body'];
export const DECLARATIONS: readonly string[] = [
  'declaration',
  'field_declaration',
  'local_variable_declaration',
];
const CALLS: readonly string[] = ['call_expression', 'method_invocation', 'call'];
const BINARIES: readonly string[] = [
  'binary_expression',
  'binary_operator',
  'boolean_operator',
  'comparison_operator',
];
const ASSIGNMENTS: readonly string[] = ['assignment_expression', 'assignment', 'augmented_assignment'];
const BRACKETS: readonly string[] = ['parenthesized_expression', 'condition_clause'];

export interface Operation {
  readonly left: Syntax;
  readonly operator: string;
  readonly right: Syntax;
}

export interface Call {
  /** Less its object or namespace. */
  readonly name: string;
  /** Where that name ends. */
  readonly nameEnd: number;
  readonly args: readonly Syntax[];
}

export function findField(node: Syntax | null | undefined, field: string): Syntax | undefined {
  return node?.children.find((child): boolean => child.field === field);
}

export function listParts(node: Syntax | undefined): Syntax[] {
  return node?.children.filter(({ isNamed }): boolean => isNamed) ?? [];
}

/** The node itself, or the nearest around it, that passes the test. */
export function findAround(node: Syntax | null, test: (node: Syntax) => boolean): Syntax | null {
  let around = node;
  while (around !== null && !test(around)) around = around.parent;
  return around;
}

export function findAroundOfType(node: Syntax | null, types: readonly string[]): Syntax | null {
  return findAround(node, ({ type }): boolean => types.includes(type));
}

/** What it is a part of, brackets aside. */
export function findUser(node: Syntax): Syntax | null {
  return findAround(node.parent, ({ type }): boolean => !BRACKETS.includes(type));
}

export function dropBrackets(node: Syntax): Syntax {
  const [inner, ...others] = listParts(node);
  return BRACKETS.includes(node.type) && inner !== undefined && others.length === 0
    ? dropBrackets(inner)
    : node;
}

function readOperation(node: Syntax | null, types: readonly string[]): Operation | null {
  if (node === null || !types.includes(node.type) || node.children.length !== 3) return null;
  const [left, operator, right] = node.children as [Syntax, Syntax, Syntax];
  return { left, operator: operator.type, right };
}

export function readBinary(node: Syntax | null): Operation | null {
  return readOperation(node, BINARIES);
}

export function readAssignment(node: Syntax | null): Operation | null {
  return readOperation(node, ASSIGNMENTS);
}

/** An assignment with `=`, or a declaration with a value. */
export function readBinding(node: Syntax | null): Operation | null {
  const operation = readOperation(node, [
    ...ASSIGNMENTS,
    'init_declarator',
    'variable_declarator',
    'field_declaration',
  ]);
  return operation?.operator === '=' ? operation : null;
}

export function readCall(node: Syntax | null | undefined): Call | null {
  if (!node || !CALLS.includes(node.type)) return null;
  const callee = findField(node, 'function') ?? findField(node, 'name');
  const name = /\w+$/.exec(callee?.text ?? '')?.[0];
  if (callee === undefined || name === undefined) return null;
  return { name, nameEnd: callee.end, args: listParts(findField(node, 'arguments')) };
}

/** The variable of `a`, `a[i]` or `a.size`. */
export function nameVariable({ text }: Syntax): string {
  return /[\p{L}_][\p{L}\p{N}_]*/u.exec(text)?.[0] ?? '';
}

/** The statements of a body, with or without braces. */
export function listStatements(body: Syntax | undefined): Syntax[] {
  if (body === undefined) return [];
  return BLOCKS.includes(body.type) ? listParts(body) : [body];
}

/** The name that a function or a class defines. */
export function findDefinedName(definition: Syntax): Syntax | undefined {
  const inner = findField(definition, 'name') ?? findField(definition, 'declarator');
  if (inner === undefined) return undefined;
  const named = inner.type === 'reference_declarator' ? (listParts(inner)[0] ?? inner) : inner;
  return findDefinedName(named) ?? named;
}
