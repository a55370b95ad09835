/** A node of Python's syntax tree, with its fields as `ast` names them. */
export interface PythonNode {
  readonly type: string;
  readonly lineno: number;
  readonly [field: string]: unknown;
}

/**
 * Writes the syntax tree of each file that it is given, or its syntax error, as JSON. It runs none of them.
 * Numbers and bytes are left out, as JSON cannot hold them all.
 */
export const PARSE_PYTHON = `import ast, json, sys
sys.setrecursionlimit(50000)
def parse(path):
    try:
        source = open(path, 'rb').read()
        compile(source, path, 'exec', dont_inherit=True)
        return ast.parse(source, path)
    except (SyntaxError, ValueError) as error:
        return {'type': 'Error', 'lineno': getattr(error, 'lineno', 1), 'text': getattr(error, 'text', ''), 'message': type(error).__name__ + ': ' + getattr(error, 'msg', str(error))}
def plain(node):
    return {'type': type(node).__name__, **{key: value for key, value in vars(node).items() if not key.startswith(('end_', 'col_', 'ctx')) and (key in ('lineno', 'level') or isinstance(value, (ast.AST, list, str)))}}
open(sys.argv[1], 'w').write(json.dumps([parse(path) for path in sys.argv[2:]], default=plain))`;

export interface PythonImport {
  /** Dotted; it starts with a dot if it is relative. */
  readonly module: string;
  /** The names after `from module import`. */
  readonly members: readonly string[];
  readonly line: number;
}

export interface PythonOutline {
  readonly error: { readonly line: number; readonly message: string } | null;
  /** Wherever they stand, and also `__import__` and `import_module` of a literal. */
  readonly imports: readonly PythonImport[];
  /** What it imports for certain before it does anything that could change how a module loads. */
  readonly openingImports: readonly string[];
  /** Whether its top level does nothing of that kind at all. */
  readonly isInert: boolean;
}

/** Calls that are usual above an import and cannot affect it. */
const HARMLESS_CALLS: readonly string[] = [
  'setrecursionlimit',
  'set_int_max_str_digits',
  'int',
  'float',
  'pow',
];

function isNode(value: unknown): value is PythonNode {
  return typeof value === 'object' && value !== null && 'type' in value;
}

function nodesIn(value: unknown): PythonNode[] {
  return [value].flat().filter(isNode);
}

/** The node and all below it. A function's body is left out unless `entersFunctions`. */
function listSubtasks(root: PythonNode, entersFunctions: boolean): PythonNode[] {
  const nodes = [root];
  for (const node of nodes) {
    const isSkipped = !entersFunctions && /FunctionDef$|^Lambda$/.test(node.type);
    for (const [field, value] of Object.entries(node)) {
      if (!isSkipped || field !== 'body') for (const child of nodesIn(value)) nodes.push(child);
    }
  }
  return nodes;
}

function calleeOf({ func }: PythonNode): string {
  return isNode(func) ? String(func.id ?? func.attr) : '';
}

function namesOf({ names }: PythonNode): string[] {
  return nodesIn(names).map(({ name }): string => String(name));
}

function modulesImportedBy(node: PythonNode): string[] {
  if (node.type === 'Import') return namesOf(node);
  if (node.type === 'ImportFrom') return ['.'.repeat(Number(node.level ?? 0)) + String(node.module ?? '')];
  if (node.type !== 'Call' || !['__import__', 'import_module'].includes(calleeOf(node))) return [];
  const name =
    nodesIn(node.args)[0] ?? nodesIn(nodesIn(node.keywords).find(({ arg }) => arg === 'name')?.value)[0];
  return name?.type === 'Constant' && typeof name.value === 'string' ? [name.value] : [];
}

function isHarmless(statement: PythonNode): boolean {
  if (!/^(Assign|AnnAssign|Expr|FunctionDef|ClassDef|Pass)$/.test(statement.type)) return false;
  return listSubtasks(statement, false).every((node): boolean => {
    if (node.type === 'Call') return HARMLESS_CALLS.includes(calleeOf(node));
    const targets = nodesIn(node.targets ?? node.target);
    const isChange =
      targets.some(({ type }): boolean => type !== 'Name') || nodesIn(node.decorator_list).length > 0;
    return !isChange && !node.type.startsWith('Import');
  });
}

export function outlineOf(tree: PythonNode): PythonOutline {
  if (tree.type === 'Error') {
    const message = `${tree.message}\n${String(tree.text ?? '').slice(0, 200)}`.trimEnd();
    return { error: { line: tree.lineno ?? 1, message }, imports: [], openingImports: [], isInert: false };
  }
  const imports = listSubtasks(tree, true)
    .flatMap((node): PythonImport[] =>
      modulesImportedBy(node).map((module) => ({
        module,
        members: node.type === 'ImportFrom' ? namesOf(node) : [],
        line: node.lineno,
      })),
    )
    .sort((left, right): number => left.line - right.line);
  const statements = nodesIn(tree.body);
  const end = statements.findIndex((node): boolean => !node.type.startsWith('Import') && !isHarmless(node));
  const openingImports = statements.slice(0, end === -1 ? undefined : end).flatMap(modulesImportedBy);
  return { error: null, imports, openingImports, isInert: end === -1 };
}
