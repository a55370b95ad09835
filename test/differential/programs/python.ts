import type { Programs } from '../cases.ts';

const READ = 'input()\ns = sum(map(int, input().split()))\n';

/** What differs most between interpreters, and so runs under PyPy too. */
export const PYPY: Programs = {
  sound: {
    'plain.py': `${READ}print(s)`,
    'fast_io.py': `import io, os, sys\ninput = io.BytesIO(os.read(0, os.fstat(0).st_size)).readline\n${READ}sys.stdout.write(str(s))`,
    'deep_thread.py': `import sys, threading\nsys.setrecursionlimit(10**6)\nthreading.stack_size(1 << 27)\n${READ}def dive(n): return n and dive(n - 1)\nthreading.Thread(target=lambda: print(s + dive(20000))).start()`,
    'at_exit.py': `import atexit, io, sys\nout = sys.stdout = io.StringIO()\natexit.register(lambda: sys.__stdout__.write(out.getvalue()))\n${READ}print(s)`,
    'never_closed.py': `${READ}out = open(1, 'w')\nout.write(str(s))`,
    'module_state.py': `import math\n${READ}math.total = getattr(math, 'total', 0) + s\nprint(math.total)`,
    'scratch_file.py': `${READ}with open('notes', 'a') as f: print(s, file=f)\nprint(open('notes').read())`,
  },
  neverFast: [],
  broken: {
    'by_zero.py': 'input()\na = list(map(int, input().split()))\nprint(sum(x * x // x for x in a))',
    'unflushed.py': `import os\n${READ}print(s)\nos._exit(0)`,
    'thread_raises.py': `import threading\n${READ}threading.Thread(target=lambda: print([s][s < 0])).start()`,
    'syntax.py': `${READ}print s`,
  },
};

export const PYTHON: Programs = {
  sound: {
    ...PYPY.sound,
    'child.py': `import os\n${READ}if os.fork(): os.wait()\nelse: print(s)`,
    'cached.py': `from functools import lru_cache\n@lru_cache(None)\ndef solve():\n    input()\n    return sum(map(int, input().split()))\nprint(solve())`,
    'changes_settings.py': `import decimal, os\n${READ}print(+decimal.Decimal(s + len(os.environ.get('SEEN', ''))))\ndecimal.getcontext().prec = 1\nos.environ['SEEN'] = 'yes'`,
    'wrapped_stdout.py': `import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='ascii')\n${READ}print(s)`,
    'open_0.py': 'n, *a = map(int, open(0).read().split())\nprint(sum(a))',
    'dev_stdin.py': "print(sum(map(int, open('/dev/stdin').readlines()[1].split())))",
    'mapped.py':
      'import mmap\nprint(sum(map(int, mmap.mmap(0, 0, access=mmap.ACCESS_READ).read().split()[1:])))',
    'finalizer.py': `${READ}class Out:\n    def __del__(self): print(s)\nout = Out()`,
    'main_guard.py': `import sys\nif __name__ == '__main__' and len(sys.argv) == 1:\n    input()\n    print(sum(map(int, input().split())))\n    exit()\nprint('more')`,
    'own_module.py': {
      'own_module.py': `import totals\n${READ}totals.seen.append(s)\nprint(sum(totals.seen))`,
      'totals.py': 'seen = []',
    },
    'own_data.py': {
      'own_data.py': `import os\n${READ}print(s + int(open(os.path.join(os.path.dirname(__file__), 'zero.in')).read()))`,
      'zero.in': '0',
    },
    'optional_import.py': `try:\n    from local_debug import log\nexcept ImportError:\n    log = lambda *a: None\n${READ}log(s)\nprint(s)`,
    'alarm.py': `import signal, sys\n${READ}signal.signal(signal.SIGALRM, lambda *a: sys.exit(print(s)))\nsignal.setitimer(signal.ITIMER_REAL, 0.001)\nwhile True: pass`,
    'declared_gbk.py': Buffer.from(`# coding: gbk\n# \xd6\xd0\xce\xc4\n${READ}print(s)`, 'latin1'),
    'bom.py': `\uFEFF${READ}和 = s\nprint(和)`.replaceAll('\n', '\r\n'),
    'annotated.py': `from dataclasses import dataclass\n@dataclass\nclass Total:\n    value: int\n${READ}total: Total = Total(s)\nprint(total.value)`,
  },
  neverFast: ['declared_gbk.py'],
  broken: {
    ...PYPY.broken,
    'latin1_comment_syntax.py': Buffer.from(`# caf\xe9\n${READ}print(s)`, 'latin1'),
    'latin1_string_syntax.py': Buffer.from(`${READ}print(s, end='\xe9'[1:])`, 'latin1'),
    'low_recursion_limit.py': `import sys\nsys.setrecursionlimit(8)\nimport fractions\n${READ}print(s)`,
    'late_submodule.py': `import xml\nnode = xml.dom\nimport xml.dom\n${READ}print(s)`,
    'forgot_import.py': `import math\n${READ}print(s, file=sys.stdout)`,
    'too_deep.py': `${READ}def dive(n): return n and dive(n - 1)\nprint(s + dive(5000 if s == 42 else 5))`,
    'exit_text.py': `${READ}print(s)\nif s < 0: exit('negative')`,
    'exit_true.py': `import sys\n${READ}print(s)\nsys.exit(s == 6)`,
    'surrogate.py': `${READ}print(s, chr(0xd800) * (s < 0))`,
    'past_the_end.py': `${READ}print(s)\ninput()`,
    'killed.py': `import os, signal\n${READ}print(s, flush=True)\nos.kill(os.getpid(), signal.SIGTERM)`,
    'closed_stdout.py': `import os\n${READ}print(s)\nos.close(1)`,
  },
};
