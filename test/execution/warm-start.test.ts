import { join } from 'node:path';
import { execaSync } from 'execa';
import { describe, expect } from 'vitest';
import { offerFastStart } from '../../languages/python/fast-start.ts';
import { textContent } from '../../model/content.ts';
import { DEFAULT_LIMITS as limits, MEBIBYTE } from '../../model/limits.ts';
import { makeFolder } from '../support/folder.ts';
import { testWith } from '../support/toolchains.ts';
import { launch, programOf, shell } from './launch.ts';

const SOLUTIONS = {
  'sys.exit with a number': 'import sys\nprint(1)\nsys.exit(3)',
  'sys.exit with text': 'import sys\nsys.exit("bad")',
  'sys.exit with other values': 'import sys\nsys.exit([])',
  'sys.exit with a negative number': 'import sys\nsys.exit(-1)',
  'sys.exit with a huge number': 'import sys\nsys.exit(2**70)',
  'exit and quit': 'print(1)\nexit()\nquit(4)',
  'os._exit, which loses buffered output': 'import os\nprint(1)\nos._exit(0)',
  'an exception': 'def f():\n    raise ValueError("no")\nprint(1)\nf()',
  'open(0)': 'print(open(0).read().split())',
  '/dev/stdin': 'print(open("/dev/stdin").readline())',
  'the size of stdin': 'import os\nprint(os.read(0, os.fstat(0).st_size))',
  'sys.stdin.buffer': 'import sys\nsys.stdout.buffer.write(sys.stdin.buffer.read())',
  'input past the end': 'while True:\n    print(input())',
  'a thread for deep recursion':
    'import sys, threading\nsys.setrecursionlimit(10**6)\nthreading.stack_size(1 << 27)\nf = lambda n: n and 1 + f(n - 1)\nthreading.Thread(target=lambda: print(f(50000))).start()',
  atexit: 'import atexit\nx = 1\natexit.register(lambda: print(x))\nx = 2',
  'stdout replaced by a buffer':
    'import atexit, io, sys\nb = sys.stdout = io.StringIO()\natexit.register(lambda: sys.__stdout__.write(b.getvalue()))\nprint(5)',
  'a file on stdout that is never flushed': 'out = open(1, "w")\nout.write("kept")',
  'the same where a function keeps it in a cycle': 'def f(): pass\nout = open(1, "w")\nout.write("kept")',
  'the same in a sibling module': 'import writer\nwriter.out.write("kept")',
  'a closed stdout': 'import sys\nprint(1)\nsys.stdout.close()',
  'a destructor': 'class A:\n    def __del__(self):\n        print("gone")\na = A()',
  'a destructor of an object left in a module':
    'import math\nclass A:\n    def __del__(self):\n        print("gone")\nmath.a = A()',
  'state left in a module':
    'import math, sibling\nmath.runs = getattr(math, "runs", 0) + 1\nsibling.runs += 1\nprint(math.runs, sibling.runs)',
  'seeded random numbers': 'import random\nrandom.seed(1)\nprint(random.random(), hash("a"))',
  'its own name':
    'import sys\nprint(__name__, __file__, sys.argv, sys.path, __spec__, __doc__, sorted(globals()))',
  'pickling its own class': 'import pickle\nclass A: pass\nprint(type(pickle.loads(pickle.dumps(A()))))',
  'a failed import inside a function': 'def f():\n    import no_such_module\nf()',
  'a fork': 'import os\nif os.fork():\n    os.wait()\n    print("parent")\nelse:\n    print("child")',
  multiprocessing:
    'import multiprocessing\nif __name__ == "__main__":\n    with multiprocessing.Pool(2) as p:\n        print(p.map(abs, [-1, -2]))',
  'output through the C library': 'import ctypes\nctypes.CDLL(None).printf(b"from C")',
  'text that is not ASCII': 'import sys\nprint("题", sys.stdout.encoding, sys.stdin.errors)',
};

async function python(source: string, files = {}, tool = 'python3') {
  const folder = makeFolder({
    'sol.py': source,
    'sibling.py': 'runs = 0',
    'writer.py': 'out = open(1, "w")',
    ...files,
  });
  const [interpreter, ...prefixes] = execaSync(
    tool,
    ['-c', 'import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep="\\n")'],
    { lines: true },
  ).stdout;
  const scriptPath = join(folder, 'sol.py');
  const imported = /^import (.*)/.exec(source)?.[1].split(', ') ?? [];
  const preloadModules = imported.filter((name) => name !== 'sibling' && name !== 'writer');
  const program = {
    ...programOf([interpreter, scriptPath], [folder, ...prefixes]),
    environment: { PYTHONHASHSEED: '0', OPENBLAS_NUM_THREADS: '1' },
  };
  const resident = await offerFastStart(interpreter, scriptPath, preloadModules).prepare();
  return { program, resident: resident ?? undefined };
}

describe.runIf(process.platform === 'linux')('a warm start', () => {
  const trials = ['python3', 'pypy3'].flatMap((tool) =>
    Object.entries(SOLUTIONS).map((entry) => [tool, ...entry]),
  );
  for (const [tool, name, source] of trials) {
    testWith(tool)(`equals a cold one of ${tool} on ${name}`, async () => {
      const { run } = await launch('linux');
      const { program, resident } = await python(source, {}, tool);
      for (const text of ['1 2\r\n题\n', '3']) {
        const input = textContent(text);
        const { ending, text: output, stderr, warm } = await run(program, {}, { input });
        expect(warm).toBe(false);
        expect(await run(program, {}, { input, resident })).toMatchObject({
          ending,
          text: output,
          stderr,
          warm: true,
        });
      }
    });
  }

  const declined = {
    'an import fails': ['import no_such_module', {}, ''],
    'an import prints': ['import this', {}, 'The Zen'],
    'its own module shadows one that is preloaded': [
      'import statistics',
      { 'fractions.py': 'print("own")\nFraction = 0' },
      'own',
    ],
  };
  for (const [name, [source, files, start]] of Object.entries(declined)) {
    testWith('python3')(`gives way to a cold one where ${name}`, async () => {
      const { run } = await launch('linux');
      const { program, resident } = await python(source, files);
      const { ending, text, stderr } = await run(program);
      expect(text.startsWith(start)).toBe(true);
      expect(await run(program, {}, { resident })).toMatchObject({ ending, text, stderr, warm: false });
    });
  }

  testWith('numpy')('gives each case its own random numbers', async () => {
    const { run } = await launch('linux');
    const { program, resident } = await python(
      'import random, numpy.random\nprint(random.random(), numpy.random.rand())',
    );
    const results = [
      await run(program, {}, { resident }),
      await run(program, {}, { resident }),
      await run(program, {}, { resident }),
    ];
    expect(results.map(({ warm }) => warm)).toEqual([true, true, true]);
    expect(new Set(results.flatMap(({ text }) => text.split(' '))).size).toBe(6);
  });

  testWith('numpy')('reports the memory of a cold start', async () => {
    const { run } = await launch('linux');
    const { program, resident } = await python('import numpy\nprint(numpy.ones(4_000_000).sum())');
    const [warm, cold] = [await run(program, {}, { resident }), await run(program)];
    expect(warm.warm).toBe(true);
    expect(Math.abs(warm.peakBytes - cold.peakBytes)).toBeLessThan(3 * MEBIBYTE);
  });

  testWith('python3')('talks to an interactor', async () => {
    const { slot } = await launch('linux');
    const { solution, interactor } = await slot.runInteractive({
      solution: { ...(await python('for _ in range(2):\n    print(2 * int(input()), flush=True)')), limits },
      interactor: { program: shell('echo 1; read a; echo $a; read b; [ $b = 4 ]'), limits },
      transcribe: false,
      isDecisive: () => false,
      hasFailed: () => false,
    });
    expect(solution).toMatchObject({ warm: true, ending: { code: 0 } });
    expect(interactor.ending).toMatchObject({ code: 0 });
  });
});
