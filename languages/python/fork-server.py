# Starts a script's cases by forking. It speaks the protocol of execution/linux/fork-protocol.ts.
# Where it cannot promise a cold start's result it exits, and the program runs cold.
#
# A case ends as the interpreter would end it, except that the preloaded modules are not torn down, which would
# cost more than most cases do. If they still hold objects of the script, they are.
# PyPy tears nothing down and runs no destructors at its end, so there the interpreter itself ends the case.
# Most of a case's cost is the pages that it first writes to, so all that can be is done before the fork.
# The first collection puts each file before its buffer, so that the second flushes what was never closed.
import sys
script, *preload = sys.argv[1:]
has_own_folder = sys.path[0] == ''
if has_own_folder: del sys.path[0]
at_start = set(sys.modules)
import _weakref, atexit, gc, os, time
for name in preload: __import__(name)
own_folder = os.path.dirname(os.path.realpath(script))
own_names = {entry.partition('.')[0] for entry in os.listdir(own_folder)}
shadowed = own_names & set(sys.modules) - at_start - set(sys.builtin_module_names)
sys.stdout.flush()
if shadowed or os.fstat(1).st_size or len(os.listdir('/proc/self/task')) > 1: os._exit(1)
if has_own_folder: sys.path.insert(0, own_folder)
with open(script, 'rb') as file: source = file.read()
# `compile` lets bytes that are not UTF-8 pass in a comment, where the interpreter may refuse them.
source.decode()
code = compile(source, script, 'exec', dont_inherit=True)
server, preloaded, STATUS = sys.modules['__main__'], set(sys.modules), os.dup2(4, 63, False)

is_pypy = sys.implementation.name == 'pypy'
libc = sys.modules['ctypes'].PyDLL(None) if 'ctypes' in preloaded and not is_pypy else None
flush_c = libc.fflush if libc else lambda _: 0
# Python's own fork tidies up after other threads, of which there are none.
fork = libc.fork if libc else os.fork
seeders = [sys.modules[name].seed for name in (['random'] if libc else []) + ['numpy.random'] if name in preloaded]

def mapped_pages():
    statm = os.open('/proc/self/statm', os.O_RDONLY)
    pages = int(os.read(statm, 99).split()[2])
    os.close(statm)
    return pages

def park():
    while True:
        count = os.read(5, 99)
        if not count: os._exit(0)
        if os.fork() == 0:
            for index in range(int(count)):
                pid = fork()
                if pid < 0: break
                if pid == 0: return index if os.read(3, 1) else os._exit(0)
                os.write(STATUS, b'parked %d\n' % pid)
            os._exit(0)
        os.wait()
        os.write(STATUS, b'ready\n')

def flush(*streams):
    try:
        for stream in streams:
            if stream is not None and not getattr(stream, 'closed', False): stream.flush()
    except Exception: return False
    return True

os.write(STATUS, b'loaded %f %d\n' % (time.process_time() * 1000, mapped_pages()))
if not is_pypy:
    gc.freeze()
    gc.collect()
main = sys.modules['__main__'] = type(sys)('__main__')
loader = sys.modules['_frozen_importlib_external'].SourceFileLoader('__main__', script)
if '__annotations__' in globals(): main.__annotations__ = {}
vars(main).update(__file__=script, __cached__=None, __builtins__=__builtins__, __loader__=loader)
namespace = _weakref.ref(loader)
sys.argv = [script]
orig_argv = [sys.executable, script]
if hasattr(sys, 'orig_argv'): sys.orig_argv = orig_argv

index = park()
input_path, output_path, *args = os.pread(6, os.lseek(6, 0, os.SEEK_END), 0).split(b'\0')
os.dup2(os.open(input_path, os.O_RDONLY), 0)
os.dup2(os.open(output_path, os.O_WRONLY | os.O_TRUNC), 1)
os.closerange(3, STATUS)
os.write(STATUS, b'started %d\n' % index)
for word in args:
    sys.argv.append(os.fsdecode(word))
    orig_argv.append(os.fsdecode(word))
for seed in seeders: seed()
pid = os.getpid()
status = 0
try: exec(code, vars(main))
except SystemExit as request:
    if is_pypy: raise
    status = request.code or 0 if request.code is None or isinstance(request.code, int) else 1
    if not -sys.maxsize - 1 <= status <= sys.maxsize: status = -1
    if request.code is not None and not isinstance(request.code, int): print(request.code, file=sys.stderr)
except BaseException as error:
    status, error.__traceback__ = 1, error.__traceback__.tb_next
    sys.excepthook(type(error), error, error.__traceback__)
finally:
    if is_pypy and os.getpid() == pid: os.write(STATUS, b'mapped %d\n' % mapped_pages())
if is_pypy: sys.exit(status)
del main, loader
threading = sys.modules.get('threading')
if threading and (len(threading._active) > 1 or getattr(threading, '_threading_atexits', True)): threading._shutdown()
atexit._run_exitfuncs()
if not flush(sys.stdout, sys.stderr): status = 120
if gc.isenabled(): gc.collect()
sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__
added = set(sys.modules) - preloaded if len(sys.modules) != len(preloaded) else ()
if 'ctypes' in added: sys.exit(status)
for name in added: del sys.modules[name]
sys.modules['__main__'] = server
gc.collect()
if namespace(): sys.exit(status)
flush_c(None)
if not flush(sys.stdout, sys.stderr): status = 120
try:
    if os.getpid() == pid: os.write(STATUS, b'mapped %d\n' % mapped_pages())
finally: os._exit(status & 255)
