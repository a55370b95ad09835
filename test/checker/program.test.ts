import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { buildInteractorRequest, readInteractor } from '../../checker/interactor.ts';
import { runChecker } from '../../checker/program.ts';
import { readContentText, textContent } from '../../model/content.ts';
import { DEFAULT_LIMITS } from '../../model/limits.ts';
import type { Protocol } from '../../model/problem.ts';
import { launch, programOf, shell } from '../execution/launch.ts';
import { makeFolder } from '../support/folder.ts';

const CASE = { args: [], input: textContent('I'), output: textContent('O'), answer: textContent('A') };
const says = (text: string, code: number) => `printf '%s\\n' '${text}' >&2; exit ${code}`;
const accepted = (rest = {}) => ({ kind: 'accepted', ...rest });
const rejected = (rest = {}) => ({ kind: 'rejected', ...rest });
const failed = (words: string) => ({ kind: 'checker-failed', message: expect.stringContaining(words) });

const ROWS: [protocol: Protocol, script: string, check: object][] = [
  ['testlib', 'cat "$1" "$2" "$3" >&2', accepted({ message: 'IOA' })],
  ['testlib', says('wrong answer 3 is not 4', 1), rejected({ message: 'wrong answer 3 is not 4' })],
  ...[1, 2, 4, 8].map((code) => ['testlib', `exit ${code}`, rejected()]),
  ['testlib', "printf 'a\\033[2Jb' >&2; exit 1", rejected({ message: 'a\\x1b[2Jb' })],
  ['testlib', says('FAIL the output beats the answer', 3), failed('the output beats the answer')],
  ['testlib', 'exit 5', failed('code 5')],
  ['testlib', 'exit 42', failed('set the protocol to kattis')],
  ['testlib', 'kill -SEGV $$', failed('The checker was killed by SIGSEGV')],
  ['testlib', 'if then', failed('crashed')],
  ['testlib', says('Traceback (most recent call last):', 1), failed('crashed')],
  ['testlib', says('wrong answer found:\nTraceback (most recent call last):', 1), rejected()],
  ['testlib', says('wrong answer', 0), failed('did not accept')],
  ['testlib', says('points 2.5 good', 7), accepted({ points: 2.5 })],
  ['testlib', says('points 0', 7), rejected({ points: 0 })],
  ['testlib', says('points points_info=x', 7), failed('points X')],
  ['testlib', says('partially correct (0) none', 0), rejected({ fraction: 0 })],
  ['testlib', says('debug partially correct (3) little', 3), rejected({ fraction: 0.03 })],
  ['testlib', says('partially correct (40) some', 90), rejected({ fraction: 0.4 })],
  ['testlib', says('ok found partially correct (0)', 0), accepted()],
  ['testlib', says('points 5', 0), failed('did not accept')],
  ['hydro', says('ok fine', 0), accepted()],
  ['hydro', says('ok fine', 1), accepted()],
  ['hydro', says('wrong answer no', 0), rejected()],
  ['hydro', says('points 0.5 half', 0), rejected({ fraction: 0.5 })],
  ['hydro', says('debug\nok fine', 0), failed('"ok"')],
  ['hydro', says('unexpected eof', 8), rejected()],
  ['hydro', says('FAIL bad answer', 3), failed('fault of the problem')],
  ['hydro', says('ok fine\nscore(4)', 0), accepted({ points: 4 })],
  ['hydro', says('wrong answer near\nscore(4)', 1), rejected({ points: 4 })],
  ['hydro', says('points 0.5 status(1)', 7), rejected({ fraction: 0.5 })],
  ['hydro', says('points 1 status(9)', 7), accepted({ fraction: 1 })],
  ['hydro-kattis', 'cat "$1" "$2" - > "$3"/judgemessage.txt; exit 42', accepted({ message: 'IAO' })],
  ['hydro-kattis', 'echo 40 > "$3"/score.txt; exit 43', rejected({ points: 40 })],
  ['hydro-kattis', 'exit 0', failed('42 or 43')],
  ['luogu', says('debug\nok fine', 0), accepted()],
  ['luogu', says('points 0.5', 7), rejected({ fraction: 0.5 })],
  ['luogu', says('wrong answer status(1)', 1), rejected()],
  ['hydro', 'exit 0', failed('"ok"')],
  ['hydro', says('points 0.25', 7), rejected({ fraction: 0.25 })],
  ['hydro', says('points 25', 7), rejected({ fraction: 0.25 })],
  ['hydro', says('points 1.0', 7), accepted({ fraction: 1 })],
  ['hydro', says('points 100', 7), accepted({ fraction: 1 })],
  ['hydro', says('points 250', 7), failed('above 100')],
  ['hydro', says('partially correct (30) some', 30), rejected({ fraction: 0.3 })],
  ['hydro', says('wrong answer score(7) some', 1), rejected({ points: 7 })],
  ['hydro', says('wrong answer status(1) score(9)', 1), accepted({ points: 9 })],
  ['hydro', says('wrong answer found:\nstatus(1)', 1), rejected()],
  ['kattis', 'cat "$1" "$2" - > "$3"judgemessage.txt; exit 42', accepted({ message: 'IAO' })],
  [
    'kattis',
    'echo a > "$3"judgemessage.txt; echo b > "$3"teammessage.txt; exit 43',
    rejected({ message: 'a\nb' }),
  ],
  ['kattis', 'exit 0', failed('42 or 43')],
  ['kattis', 'echo 12.5 > "$3"score.txt; exit 42', accepted({ points: 12.5 })],
  [
    'kattis',
    'printf "\\357\\273\\2775e-1\\r\\n" > "$3"score_multiplier.txt; exit 42',
    accepted({ fraction: 0.5 }),
  ],
  ['kattis', 'echo 2 > "$3"score_multiplier.txt; exit 42', failed('between 0 and 1')],
  ['kattis', ': > "$3"score.txt; exit 42', failed('not one number')],
  ['kattis', 'echo 1 > "$3"score.txt; echo 1 > "$3"score_multiplier.txt; exit 42', failed('both')],
  ['kattis', 'echo 1 > "$3"nextpass.in; exit 43', failed('nextpass.in')],
  ['oj', 'cat "$1" "$2" "$3"', accepted({ message: 'IOA' })],
  ['oj', 'exit 3', rejected()],
  ['oj', 'kill -KILL $$', failed('SIGKILL')],
  ['hustoj', 'cat "$1" "$2" "$3"; exit 1', rejected({ message: 'IAO' })],
  ['qduoj', 'cat "$@"', accepted({ message: 'IO' })],
  ['lemon', 'cat "$1" "$2" "$3" > "$6"; echo "$4" > "$5"', accepted({ message: 'IOA', points: 100 })],
  ['lemon', 'echo $(($4 / 4)) > "$5"', rejected({ points: 25 })],
  ['lemon', 'exit 0', failed('no score')],
  ['syzoj', 'cat input user_out answer >&2; echo 100', accepted({ message: 'IOA' })],
  ['syzoj', 'echo 60', rejected({ points: 60 })],
  ['syzoj', 'echo 100; exit 1', failed('code 1')],
];

test('each protocol calls a checker and reads its reply as its own judge does', async () => {
  const { slot } = await launch('linux');
  for (const [protocol, script, expected] of ROWS) {
    const { check } = await runChecker(slot, { ...CASE, protocol, program: shell(script) });
    expect.soft(check, `${protocol}: ${script}`).toMatchObject(expected);
  }
});

describe.each(['linux', 'posix', 'portable'] as const)('on the %s launcher', (name) => {
  test('a checker reads files in its folder, files elsewhere, and links that lead elsewhere', async () => {
    const { slot } = await launch(name);
    const [folder, elsewhere] = [makeFolder({ 'a b.in': 'I' }), makeFolder({ output: 'O', answer: 'A' })];
    symlinkSync(join(elsewhere, 'answer'), join(folder, 'link'));
    const [input, output, answer] = [
      join(folder, 'a b.in'),
      join(elsewhere, 'output'),
      join(folder, 'link'),
    ].map((path) => ({ kind: 'file', path }));
    const program = programOf(shell('cat "$1" "$2" "$3"; echo "$4"').words, [folder]);
    const { check } = await runChecker(slot, {
      program,
      protocol: 'oj',
      args: ['x y'],
      input,
      output,
      answer,
    });
    expect(check).toEqual(accepted({ message: 'IOAx y' }));
  });

  test('the whole feedback folder, less nextpass.in, reaches the next pass', async () => {
    const { slot } = await launch(name);
    const program = shell(`cd "$3"
      if [ -d notes ]; then cat notes/mine > judgemessage.txt; [ -e nextpass.in ] && exit 1
      else mkdir notes; echo kept > notes/mine; echo again > nextpass.in; fi
      exit 42`);
    const first = await runChecker(slot, { ...CASE, protocol: 'kattis', program });
    expect(readContentText(first.nextInput)).toBe('again\n');
    const second = await runChecker(slot, { ...CASE, protocol: 'kattis', program, feedback: first.feedback });
    expect(second).toEqual({ check: accepted({ message: 'kept' }), nextInput: null, feedback: {} });
  });
});

async function interact(protocol: Protocol, program: ReturnType<typeof shell>, solution: string) {
  const { slot } = await launch('linux');
  const { interactor } = await slot.runInteractive({
    solution: { program: shell(solution), limits: DEFAULT_LIMITS },
    interactor: buildInteractorRequest({ ...CASE, protocol, program, limits: DEFAULT_LIMITS }),
    transcribe: false,
    isDecisive: () => false,
    hasFailed: () => false,
  });
  return readInteractor(protocol, interactor);
}

const ECHO = 'read word; echo "$word!"';

test('a testlib interactor leaves a file for the checker', async () => {
  const { check, written } = await interact('testlib', shell('cat "$1" "$3"; echo; head -n 1 > "$2"'), ECHO);
  expect([check, readContentText(written)]).toEqual([accepted(), 'IA!\n']);
});

test('a Kattis interactor replies through its feedback folder', async () => {
  const program = shell('cat "$1" "$2"; echo; head -n 1 > "$3"judgemessage.txt; exit 43');
  expect(await interact('kattis', program, ECHO)).toMatchObject({
    check: rejected({ message: 'IA!' }),
    written: null,
  });
});

test.each([
  ['kattis', 'kill -PIPE $$', rejected()],
  ['kattis', says('BrokenPipeError: [Errno 32] Broken pipe', 1), rejected()],
  ['testlib', says('Traceback (most recent call last):\nEOFError: EOF when reading a line', 1), rejected()],
  ['testlib', says('Traceback (most recent call last):\nZeroDivisionError', 1), failed('ZeroDivisionError')],
  ['kattis', 'kill -ABRT $$', failed('The interactor was killed')],
])('a %s interactor that ends by %j has failed unless it was left alone', async (protocol, script, check) => {
  expect((await interact(protocol, shell(script), ':')).check).toMatchObject(check);
});
