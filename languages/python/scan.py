# Finds the modules that a script imports, with Python's own parser and finder. It runs none of them.
# The argument is JSON: the script, and the folders of the user's libraries. The result is JSON too.
import ast, json, math, os, sys
from importlib.machinery import PathFinder

request = json.loads(sys.argv[1])
script, library_folders, standard = request['script'], request['libraryFolders'], request['standard'].split()
own_folder = os.path.dirname(os.path.realpath(script))
added_folders, found_paths, modules, probed, listed = [], [], {}, set(), set()
sys.setrecursionlimit(50000)

# Importing these does something that a program can see, or that a fork does not carry over.
NEVER_PRELOADED = {'__future__', '__main__', 'this', 'antigravity', '__hello__', '__phello__'}
# Calls that are usual above an import and cannot affect it.
HARMLESS_CALLS = {'set_int_max_str_digits', 'int', 'float', 'pow'}
DEFAULT_RECURSION_LIMIT = 1000
ARITHMETIC = {ast.Add: float.__add__, ast.Sub: float.__sub__, ast.Mult: float.__mul__, ast.Pow: math.pow, ast.LShift: lambda left, right: left * 2 ** right}
IMPORTS = (ast.Import, ast.ImportFrom)


def list_strings(tree):
    nodes = [node for node in ast.walk(tree) if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    nodes.sort(key=lambda node: (node.lineno, node.col_offset))
    return [node.value for node in nodes if len(node.value) < 500 and node.value.isprintable()]


def name_callee(call):
    return getattr(call.func, 'id', getattr(call.func, 'attr', ''))


def list_imports(node):
    """Each module that the node imports, with the names after `from module import`."""
    if isinstance(node, ast.Import):
        return [(alias.name, []) for alias in node.names]
    if isinstance(node, ast.ImportFrom):
        return [('.' * node.level + (node.module or ''), [alias.name for alias in node.names])]
    if isinstance(node, ast.Call) and name_callee(node) in ('__import__', 'import_module'):
        names = node.args[:1] or [keyword.value for keyword in node.keywords if keyword.arg == 'name']
        return [(name.value, []) for name in names if isinstance(name, ast.Constant) and isinstance(name.value, str)]
    return []


def guess_added_folders(tree, folder):
    """What a file adds to sys.path is known only when it runs, so its strings are tried as paths."""
    statements = [node for node in ast.walk(tree) if isinstance(node, (ast.Expr, ast.Assign, ast.AugAssign))]
    joined = ['/'.join(list_strings(node)) for node in statements]
    for text in ['', *list_strings(tree), *joined]:
        above = [os.path.join(folder, *['..'] * count, text.lstrip('/')) for count in range(3)]
        for path in map(os.path.normpath, above + [text] * os.path.isabs(text)):
            if os.path.isdir(path) and path not in [own_folder, *added_folders]:
                added_folders.append(path)


def find_module(parts, folder, is_own):
    """Reads each file on the way to a dotted name."""
    spec = None
    for part in parts:
        if part == '*':
            # `from package import *` imports the modules that `__all__` lists.
            tree = modules.get(spec and spec.origin, {}).get('tree')
            for name in filter(str.isidentifier, list_strings(tree) if tree else []):
                find_module([name], folder, is_own)
            break
        stem = os.path.join(folder, part)
        probed.update([stem, stem + '.py', os.path.join(stem, '__init__.py')])
        found = PathFinder.find_spec(part, [folder]) if part.isidentifier() else None
        if found is None:
            break
        listed.add(folder)
        if found.has_location:
            read_module(found.origin, is_own)
        is_package = found.submodule_search_locations is not None
        spec, folder = found, stem
        if not is_package:
            break


def follow_import(name, members, folder, is_own):
    """Returns whether the import leads to the program's own files."""
    level = len(name) - len(name.lstrip('.'))
    parts = list(filter(None, name.split('.')))
    if level > 0:
        package = os.path.normpath(os.path.join(folder, *['..'] * (level - 1)))
        roots = [(package, is_own)]
    elif not parts or parts[0] in sys.builtin_module_names:
        return False
    else:
        guesses = [] if parts[0] in standard else added_folders
        roots = [(root, True) for root in [own_folder, *guesses]] + [(root, False) for root in library_folders]

    leads_to_own = level > 0
    for root, is_own_root in roots:
        count_before = len(found_paths)
        for tail in [[member] for member in members] or [[]]:
            find_module(parts + tail, root, is_own_root)
        # A folder with no module in it does not stand in for an installed package of its name.
        is_found = len(found_paths) > count_before
        leads_to_own = leads_to_own or (is_found and is_own_root)
        if is_found and root == own_folder and not added_folders:
            break
    return leads_to_own


def read_module(path, is_own):
    found_paths.append(path)
    if path in modules:
        return
    try:
        with open(path, 'rb') as file:
            source = file.read()
    except OSError:
        return
    module = modules[path] = {'path': path, 'isOwn': is_own, 'error': None, 'imports': []}
    if path != script and not path.endswith('.py'):
        return

    try:
        compile(source, path, 'exec', dont_inherit=True)
        tree = module['tree'] = ast.parse(source, path)
    except (SyntaxError, ValueError) as error:
        message = '%s: %s\n%s' % (type(error).__name__, getattr(error, 'msg', error), (getattr(error, 'text', '') or '')[:200])
        module['error'] = {'line': getattr(error, 'lineno', 1) or 1, 'message': message.rstrip()}
        return

    folder = own_folder if path == script else os.path.dirname(path)
    if any(word in source for word in (b'sys.path', b'addsitedir', b'from sys import path')):
        guess_added_folders(tree, folder)
    for node in sorted(filter(list_imports, ast.walk(tree)), key=lambda node: node.lineno):
        for name, members in list_imports(node):
            leads_to_own = follow_import(name, members, folder, is_own)
            module['imports'].append({'name': name, 'line': node.lineno, 'isOwn': leads_to_own})


def estimate(node):
    """The value of plain arithmetic, in floats so that it is always quick. Raises for anything else."""
    if isinstance(node, ast.BinOp):
        return ARITHMETIC[type(node.op)](estimate(node.left), estimate(node.right))
    if isinstance(node, ast.Call) and name_callee(node) == 'int':
        return estimate(node.args[0])
    return float(ast.literal_eval(node))


def is_harmless_call(call):
    if name_callee(call) != 'setrecursionlimit':
        return name_callee(call) in HARMLESS_CALLS
    # Under a lower limit, an import can fail.
    try:
        return estimate(call.args[0]) >= DEFAULT_RECURSION_LIMIT
    except (ArithmeticError, LookupError, TypeError, ValueError):
        return False


def is_harmless(statement):
    """Whether running it cannot change how a later import loads."""
    nodes = [statement]
    for node in nodes:
        targets = getattr(node, 'targets', [node.target] if hasattr(node, 'target') else [])
        if isinstance(node, ast.Call) and not is_harmless_call(node):
            return False
        if isinstance(node, IMPORTS) or getattr(node, 'decorator_list', []) or any(not isinstance(target, ast.Name) for target in targets):
            return False
        is_function = isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda))
        nodes.extend([node.args] if is_function else ast.iter_child_nodes(node))
    return isinstance(statement, (ast.Assign, ast.AnnAssign, ast.Expr, ast.FunctionDef, ast.ClassDef, ast.Pass))


def collect_preloads(path, preloads, visited):
    """Adds the opening imports in the order of their running. Returns whether the whole file is harmless."""
    if path in visited:
        return True
    visited.add(path)
    module = modules.get(path, {})
    if 'tree' not in module:
        return False

    own_names = {entry['name'] for entry in module['imports'] if entry['isOwn']}
    for statement in module['tree'].body:
        if not isinstance(statement, IMPORTS) and not is_harmless(statement):
            return False
        for name, _ in list_imports(statement):
            if name in own_names:
                if not collect_preloads(os.path.join(own_folder, name + '.py'), preloads, visited):
                    return False
            elif name.partition('.')[0] not in NEVER_PRELOADED and name not in preloads:
                preloads.append(name)
    return True


read_module(script, True)
preloads = []
collect_preloads(script, preloads, set())
for module in modules.values():
    module.pop('tree', None)
holders = [folder for folder in listed if any(path.startswith(os.path.join(folder, '')) for path in modules)]
json.dump({'modules': list(modules.values()), 'preloads': preloads, 'probedPaths': sorted(probed), 'folders': sorted({own_folder, *holders})}, sys.stdout)
