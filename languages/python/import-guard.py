# Runs a script that can compute what it imports, and ends it at an import that the problem does not allow.
# The arguments are the allowed modules, the standard ones, the sentence that states the rule, and the script's own.
def start():
    import builtins, importlib, os, sys
    from importlib.machinery import PathFinder, SourceFileLoader

    allowed, standard, rule, script = sys.argv[1].split(), sys.argv[2].split(), sys.argv[3], sys.argv[4]
    del sys.argv[:4]
    installed_folders = [folder for folder in sys.path if folder]
    sys.path[:] = [os.path.dirname(os.path.realpath(script)), *installed_folders]
    own_folder, plain_import, plain_import_module = sys.path[0], builtins.__import__, importlib.import_module

    def is_own(name):
        top = name.partition('.')[0]
        if top == '__main__' or top in standard:
            return top == '__main__'
        spec = PathFinder.find_spec(top, [own_folder, *(path for path in sys.path if path not in installed_folders)])
        # A folder with no __init__.py does not stand in for an installed package of its name.
        return spec is not None and (spec.has_location or PathFinder.find_spec(top, installed_folders) is None)

    def check(name, frame):
        if name.partition('.')[0] in ['', *standard] or any((name + '.').startswith(one + '.') for one in allowed):
            return
        # Code that `exec` runs may belong to no module.
        while frame.f_back and '__name__' not in frame.f_globals:
            frame = frame.f_back
        if is_own(frame.f_globals.get('__name__', '__main__')) and not is_own(name):
            os.write(2, ('This problem does not allow importing %s. %s\n' % (name, rule)).encode())
            os._exit(1)

    def guarded_import(name, globals=None, locals=None, fromlist=(), level=0):
        # A library's compiled code has no frame of its own, and imports with these arguments.
        if level == 0 and not (globals is not None and fromlist == []):
            check(name, sys._getframe(1))
        return plain_import(name, globals, locals, fromlist, level)

    def guarded_import_module(name, package=None):
        check(name, sys._getframe(1))
        return plain_import_module(name, package)

    builtins.__import__, importlib.import_module = guarded_import, guarded_import_module
    namespace = globals()
    del namespace['start']
    namespace.update(__file__=script, __cached__=None, __loader__=SourceFileLoader('__main__', script))
    with open(script, 'rb') as file:
        code = compile(file.read(), script, 'exec', dont_inherit=True)
    exec(code, namespace)


start()
