import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { execa } from 'execa';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import which from 'which';
import { runVerify } from '../../jobs/verify/job.ts';
import { PACKAGE_FOLDER } from '../../model/locations.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';
import { ADD } from '../support/sum-problem.ts';
import { testWith } from '../support/toolchains.ts';

const host = vi.hoisted(() => ({ name: 'one', started: [] as string[] }));

vi.mock('node:os', async (original) => ({ ...(await original<object>()), hostname: () => host.name }));
// The real launcher, which also notes every program that it starts, compilers included.
vi.mock('../../execution/open-launcher.ts', async (original) => {
  const real = await original<typeof import('../../execution/open-launcher.ts')>();
  async function openLauncher(options) {
    const launcher = await real.openLauncher(options);
    const createSlot = launcher.createSlot.bind(launcher);
    launcher.createSlot = () => {
      const slot = createSlot();
      return {
        run(request) {
          host.started.push(request.program.name);
          return slot.run(request);
        },
        runInteractive(request) {
          host.started.push('an interaction');
          return slot.runInteractive(request);
        },
      };
    };
    return launcher;
  }
  return { ...real, openLauncher };
});

const YAML = `reference: ref.sh
checker: check.sh
validator: val.sh
groups:
  random: { generator: gen.sh, args: "{seed}", count: 2 }
`;
const PROBLEM = {
  'judgekit.yaml': YAML,
  'ref.sh': ADD,
  'check.sh': '[ "$(cat "$2")" = "$(cat "$3")" ] || exit 1\n',
  'val.sh': 'read a b\n[ "$a" -ge 0 ] || exit 1\n',
  'gen.sh': 'echo 7 $(($(echo "$1" | cksum | cut -d" " -f1) % 100000))\n',
  'tests/1.in': '1 2\n',
  'tests/1.out': '3\n',
  'tests/2.in': '2 2\n',
  'tests/2.out': '4\n',
  'invalid/negative.in': '-1 2\n',
  'solutions/accepted/one.sh': `${ADD}# one\n`,
  'solutions/accepted/two.sh': `${ADD}# two\n`,
  'solutions/wrong_answer/three.sh': 'echo 3\n',
};
const PACKAGE = {
  'problem.yaml': 'name: Sum\n',
  'input_validators/val.sh':
    'read a b\n[ "$a" -lt 999 ] && [ "$b" -lt 999 ] && [ "$a" -ge 0 ] && [ "$b" -ge 0 ] && exit 42\nexit 43\n',
  'data/sample/1.in': '1 2\n',
  'data/sample/1.ans': '3\n',
  'data/secret/1.in': '20 2\n',
  'data/secret/1.ans': '22\n',
  'data/secret/2.in': '5 70\n',
  'data/secret/2.ans': '75\n',
  'submissions/accepted/one.sh': `${ADD}# one\n`,
  'submissions/accepted/two.sh': `${ADD}# two\n`,
};
const C_PROBLEM = {
  'judgekit.yaml': '',
  'tests/1.in': '1\n',
  'tests/1.out': '3\n',
  'solutions/accepted/three.h': '#ifndef THREE\n#define THREE 3\n#endif\n',
  'solutions/accepted/a.c':
    '#include <stdio.h>\n#include "three.h"\nint main(void) { printf("%d\\n", THREE); }\n',
};

async function verify(problem: string, options = {}, emit = (_event, _stop: AbortController) => {}) {
  host.started.length = 0;
  const stop = new AbortController();
  const report = await runVerify(
    { problem, runs: 3, jobs: 1, ...options },
    { signal: stop.signal, emit: (event) => emit(event, stop) },
  );
  expect(report.error).toBeUndefined();
  const ran = [...new Set(host.started.map((name) => basename(name)))].sort();
  const errors = report.findings.filter(({ severity }) => severity === 'error').map(({ check }) => check);
  return { ...report, ran, errors };
}

/** A problem that has passed once. */
async function verified(files: Record<string, string>) {
  const problem = makeFolder(files);
  expect(await verify(problem)).toMatchObject({ errors: [], ok: true, reused: 0 });
  return problem;
}

beforeEach(() => {
  host.name = 'one';
  vi.stubEnv('XDG_CACHE_HOME', makeFolder());
});
afterEach(() => vi.unstubAllEnvs());

describe('a second run', () => {
  test.each([
    ['a generator, a checker and a validator', PROBLEM],
    ['a derived limit and a guessed hunt', PACKAGE],
    ['only a reference', { 'judgekit.yaml': 'reference: ref.sh', 'ref.sh': ADD, 'tests/1.in': '1 2\n' }],
    [
      'an interactor',
      {
        'judgekit.yaml': 'interactor: talk.sh',
        'talk.sh': 'read a b < "$1"\necho $a $b\nread out\n[ "$out" = $((a + b)) ] || exit 1\n',
        'tests/1.in': '1 2\n',
        'solutions/accepted/one.sh': ADD,
      },
    ],
  ])('with %s starts no program, and reports the same', async (_, files) => {
    const problem = makeFolder(files);
    const first = await verify(problem);
    expect(first.ok).toBe(true);
    expect(first.ran).not.toEqual([]);

    const solutions = first.solutions.map((one) => ({
      ...one,
      cases: one.cases.map((result) => ({ ...result, reused: true })),
    }));
    const reused = solutions.flatMap(({ cases }) => cases).length;
    expect(await verify(problem)).toEqual({
      ...first,
      solutions,
      reused,
      ran: [],
      elapsedMs: expect.any(Number),
    });
  });

  testWith('gcc').each([
    ['scripts', PROBLEM],
    ['a package', PACKAGE],
    ['C', C_PROBLEM],
  ])('of %s, in a fresh checkout on another machine, starts no program', async (_, files) => {
    await verified(files);
    const restored = makeFolder();
    cpSync(process.env.XDG_CACHE_HOME as string, restored, { recursive: true, preserveTimestamps: true });
    vi.stubEnv('XDG_CACHE_HOME', restored);
    host.name = 'two';
    expect(await verify(makeFolder(files))).toMatchObject({ ok: true, ran: [] });
  });

  test('reuses a verdict over half of a limit only on its machine, and one near a limit nowhere', async () => {
    const problem = makeFolder({
      'judgekit.yaml': 'limits: { output: 100KB }',
      ...Object.fromEntries(
        [10, 60, 95].flatMap((size) => [
          [`tests/${size}.in`, `${size}000\n`],
          [`tests/${size}.out`, 'x'.repeat(size * 1000)],
        ]),
      ),
      'solutions/accepted/a.sh': 'read n\nhead -c $n /dev/zero | tr "\\0" x\n',
    });
    const listReused = async () =>
      (await verify(problem)).solutions[0].cases.map(({ reused }) => reused === true);
    expect(await listReused()).toEqual([false, false, false]);
    expect(await listReused()).toEqual([true, true, false]);
    host.name = 'two';
    expect(await listReused()).toEqual([true, false, false]);
  });
});

describe('an edit', () => {
  testWith('python3')('of one solution has no other one run or hunted', async () => {
    const add = 'print(sum(map(int, input().split())))\n';
    const problem = await verified({
      ...Object.fromEntries(Object.entries(PACKAGE).filter(([name]) => !name.endsWith('.sh'))),
      'input_validators/val.py':
        'a, b = map(int, input().split())\nexit(42 if 0 <= a < 999 and 0 <= b < 999 else 43)\n',
      'submissions/accepted/one.py': add,
      'submissions/accepted/two.py': `${add}# two\n`,
      'submissions/accepted/zero.py': `${add}# zero\n`,
      'submissions/wrong_answer/three.py': 'print(3)\n',
    });
    const edit = async (name: string, text: string) => {
      writeFileSync(join(problem, 'submissions', name), text);
      return (await verify(problem)).ran.filter((program) => program.endsWith('.py'));
    };

    expect(await edit('wrong_answer/three.py', 'print(4)\n')).toEqual(['three.py']);
    // The hunt needs the validator for its inputs, and the reference for their answers.
    expect(await edit('accepted/two.py', `${add}# edited\n`)).toEqual(['one.py', 'two.py', 'val.py']);
  });

  test('of a solution that a script may run has all that rests on the script run again', async () => {
    const problem = await verified(PROBLEM);
    writeFileSync(join(problem, 'solutions/accepted/two.sh'), `${ADD}# edited\n`);
    expect((await verify(problem)).reused).toBe(0);
  });

  test('of one case leaves the results on the others', async () => {
    const problem = await verified(PACKAGE);
    writeFileSync(join(problem, 'data/secret/1.in'), '2 20\n');
    expect((await verify(problem)).solutions[0].cases.map(({ reused }) => reused)).toEqual([
      true,
      undefined,
      true,
    ]);
  });

  test.each([
    ['solutions/accepted/one.sh', 'echo 3\n', 'solution-verdict'],
    ['solutions/wrong_answer/three.sh', ADD, 'solution-verdict'],
    ['tests/1.in', '1 3\n', 'sample-mismatch'],
    ['tests/1.out', '4\n', 'sample-mismatch'],
    ['ref.sh', 'echo 3\n', 'sample-mismatch'],
    ['check.sh', 'exit 0\n', 'lenient-checker'],
    ['val.sh', 'exit 0\n', 'invalid-input'],
    ['val.sh', 'read a b\n[ "$a" -ge 2 ] || exit 1\n', 'invalid-input'],
    ['invalid/negative.in', '1 2\n', 'invalid-input'],
    ['gen.sh', 'echo -1 1\n', 'invalid-input'],
    ['gen.sh', 'echo 1 $(od -An -N4 -tu4 /dev/urandom)\n', 'unstable-generator'],
    ['judgekit.yaml', `${YAML}limits: { output: 1B }`, 'solution-verdict'],
    ['judgekit.yaml', `${YAML}input: a:2..9 b:0..100000`, 'invalid-input'],
  ])('of %s to %j fails the run, and the next one', async (name, text, check) => {
    const problem = await verified(PROBLEM);
    writeFileSync(join(problem, name), text);
    for (const _ of ['first', 'second']) expect((await verify(problem)).errors).toContain(check);
  });

  testWith('python3')('of a data file that a solution reads is seen', async () => {
    const problem = await verified({
      'judgekit.yaml': '',
      'tests/1.in': '1\n',
      'tests/1.out': '3\n',
      'solutions/accepted/a/main.py':
        'import os\nprint(open(os.path.dirname(__file__) + "/table.txt").read())',
      'solutions/accepted/a/table.txt': '3',
    });
    writeFileSync(join(problem, 'solutions/accepted/a/table.txt'), '4');
    expect((await verify(problem)).errors).toEqual(['solution-verdict']);
  });

  testWith('gcc')('of a flag, the compiler or a header is seen', async () => {
    const problem = await verified(C_PROBLEM);
    expect((await verify(problem, { compileFlags: '-DTHREE=4' })).errors).toEqual(['solution-verdict']);

    const path = process.env.PATH;
    const bin = makeFolder({ 'bin/gcc': `#!/bin/sh\nexec ${which.sync('gcc')} -DTHREE=4 "$@"\n` });
    vi.stubEnv('PATH', join(bin, 'bin') + delimiter + path);
    expect((await verify(problem)).errors).toEqual(['solution-verdict']);
    vi.stubEnv('PATH', path);
    expect(await verify(problem)).toMatchObject({ ok: true, ran: [] });

    writeFileSync(join(problem, 'solutions/accepted/three.h'), '#define THREE 4\n');
    expect((await verify(problem)).errors).toEqual(['solution-verdict']);
  });

  test('that is made and undone during the run leaves no result of the other text', async () => {
    const problem = makeFolder({ ...PACKAGE, 'data/secret/1.ans': '23\n' });
    const answerPath = join(problem, 'data/secret/1.ans');
    const { ok } = await verify(problem, { limits: { cpuMs: 1000 } }, ({ text = '' }) => {
      if (text.startsWith('Judging')) writeFileSync(answerPath, '22\n');
      if (text === 'Making cases again') writeFileSync(answerPath, '23\n');
    });
    expect(ok).toBe(true);
    expect((await verify(problem, { limits: { cpuMs: 1000 } })).errors).toContain('solution-verdict');
  });

  test("of judgekit's own code has everything run again", async () => {
    const [cwd, copy] = [makeFolder(PACKAGE), makeFolder()];
    cpSync(join(PACKAGE_FOLDER, 'dist'), join(copy, 'dist'), { recursive: true });
    for (const name of ['node_modules', 'cases']) symlinkSync(join(PACKAGE_FOLDER, name), join(copy, name));
    const countReused = async () =>
      JSON.parse(
        (
          await execa(
            process.execPath,
            [join(copy, 'dist/judgekit.cjs'), 'verify', '--json', '--runs', '0'],
            { cwd },
          )
        ).stdout,
      ).reused;

    expect([await countReused(), await countReused()]).toEqual([0, 6]);
    writeFileSync(join(copy, 'dist/fork-server.py'), '# another build\n', { flag: 'a' });
    expect(await countReused()).toBe(0);
  });
});

describe('an option', () => {
  test('that changes the hunts or the cases has those run again', async () => {
    const problem = await verified(PROBLEM);
    const longer = await verify(problem, { runs: 4 });
    expect(longer.ran).toEqual(expect.arrayContaining(['one.sh', 'two.sh']));
    expect(longer.ran).not.toContain('three.sh');

    const { solutions } = await verify(problem, { seed: 'other' });
    expect(solutions[0].cases.filter(({ reused }) => reused).map(({ group }) => group)).toEqual([
      'tests',
      'tests',
    ]);
  });

  test('--strict fails on a reused warning', async () => {
    const problem = await verified({ ...PACKAGE, 'data/secret/2.in': '2 20\n', 'data/secret/2.ans': '22\n' });
    expect(await verify(problem, { strict: true })).toMatchObject({
      ok: false,
      ran: [],
      findings: [{ check: 'weak-tests' }],
    });
  });

  test.each([{ cache: false }, { confine: false }])('%j reuses nothing', async (options) => {
    const problem = await verified(PACKAGE);
    for (const _ of ['first', 'second'])
      expect(await verify(problem, options)).toMatchObject({
        reused: 0,
        ran: ['one.sh', 'two.sh', 'val.sh'],
      });
  });
});

describe('nothing is reused', () => {
  test('from an interrupted run', async () => {
    const problem = makeFolder(PACKAGE);
    const stopped = await verify(
      problem,
      {},
      ({ text }, stop) => text === 'Making cases again' && stop.abort(),
    );
    expect(stopped.interrupted).toBe(true);
    expect((await verify(problem)).reused).toBe(0);
  });

  test('from a damaged entry', async () => {
    const problem = await verified(PACKAGE);
    const folder = join(process.env.XDG_CACHE_HOME as string, 'judgekit', 'results');
    for (const path of readdirSync(folder).map((name) => join(folder, name)))
      writeFileSync(path, readFileSync(path, 'utf8').replace('"AC"', '"WA"'));
    expect(await verify(problem)).toMatchObject({ ok: true, reused: 0 });
  });

  test('by an ordinary test', async () => {
    const cwd = await verified(PACKAGE);
    for (const _ of ['first', 'second']) {
      const { report } = await judgekitJson(['test', 'submissions/accepted/one.sh'], { cwd });
      expect(report.solutions[0].cases.map(({ reused }) => reused)).toEqual([
        undefined,
        undefined,
        undefined,
      ]);
    }
  });
});

test('a reused time is marked, and is no baseline for --max-slowdown', async () => {
  const cwd = makeFolder(PACKAGE);
  await judgekit(['verify', '--runs', '0'], { cwd });
  const { stdout } = await judgekit(['verify', '--runs', '0'], { cwd });
  expect(stdout).toMatch(/one\.sh.* m?s\*\n/);
  expect(stdout).toContain('6 results reused (*)');

  const { report } = await judgekitJson(['test', 'submissions/accepted/one.sh'], { cwd });
  report.solutions[0].cases[0].reused = true;
  const baseline = join(makeFolder({ 'old.json': JSON.stringify(report) }), 'old.json');
  const gate = ['test', 'submissions/accepted/one.sh', '--baseline', baseline];
  expect((await judgekit(gate, { cwd })).exitCode).toBe(0);
  expect(await judgekit([...gate, '--max-slowdown', '2'], { cwd })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('holds reused times'),
  });
});
