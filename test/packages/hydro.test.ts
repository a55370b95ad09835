import { expect, test } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekitJson } from '../support/judgekit.ts';
import { pairs } from '../support/packages.ts';

/** Judges shell solutions on a package with two cases, whose inputs and answers are all 1. */
async function judge(config: string, files: Record<string, string>, ...solutions: string[]) {
  const problem = makeFolder({ 'config.yaml': config, ...pairs('out', '1', '2'), ...files });
  const named = Object.fromEntries(solutions.map((text, index) => [`s${index}.sh`, text]));
  const { report } = await judgekitJson(['test', ...Object.keys(named), '-p', problem], {
    cwd: makeFolder(named),
  });
  expect(report.error).toBeUndefined();
  return report.solutions.map(({ verdict, score }) => `${verdict} ${score}`);
}

const checker = (type: string) => `checker_type: ${type}\nchecker: c.sh\n`;

test('the default checker rejects a last line of blanks and a BOM', async () => {
  const solutions = [
    String.raw`printf '1 \n\n'`,
    String.raw`printf '1\n \n'`,
    String.raw`printf '\357\273\2771\n'`,
  ];
  expect(await judge('time: 1s', {}, ...solutions)).toEqual(['AC 100', 'WA 0', 'WA 0']);
});

test('under a kattis checker, acceptance earns the whole case and rejection earns score.txt', async () => {
  const files = { 'c.sh': 'echo 20 > "$3/score.txt"; exit $(cat)' };
  expect(await judge(checker('kattis'), files, 'echo 42', 'echo 43')).toEqual(['AC 100', 'WA 40']);
});

test("a lemon checker is told the case's worth, and gives whole points of it", async () => {
  const files = { 'c.sh': '[ "$4" = 50 ] && cp "$2" "$5"' };
  expect(await judge(checker('lemon'), files, 'echo 50', 'echo 29.9')).toEqual(['AC 100', 'WA 58']);
});

test("a syzoj checker's percentage loses no point to rounding", async () => {
  expect(await judge(checker('syzoj'), { 'c.sh': 'cat user_out' }, 'echo 58')).toEqual(['WA 58']);
});

test("a min subtask scores its cases by their own worth, up to the subtask's", async () => {
  const config = `${checker('testlib')}subtasks: [{score: 30, cases: [{input: 1.in, output: 1.out, score: 100}]}]`;
  const solutions = ['echo ok fine', 'echo points 0.5', 'echo points 0.2'];
  expect(await judge(config, { 'c.sh': 'cat "$2" >&2' }, ...solutions)).toEqual(['AC 30', 'WA 30', 'WA 20']);
});

test('a checker and an interactor find judge_extra_files in their working folder', async () => {
  const files = { 'c.sh': 'cat reply.txt >&2', 'reply.txt': 'ok fine\n' };
  for (const config of [checker('testlib'), 'type: interactive\ninteractor: c.sh\n'])
    expect(await judge(`${config}judge_extra_files: [reply.txt]`, files, ':')).toEqual(['AC 100']);
});

test('state.txt reaches the checker and the solution on the next pass', async () => {
  const files = {
    'c.sh': `if [ ! -e state.txt ]; then echo kept > state.txt; echo 2 > nextpass.in; echo ok first
      elif cmp -s state.txt "$2"; then echo ok second; else echo wrong answer lost; fi >&2`,
  };
  const config = `${checker('testlib')}multi_pass: 2`;
  expect(await judge(config, files, 'cat state.txt || :', 'echo other')).toEqual(['AC 100', 'WA 0']);
});

test('a solution that does not write the named file is RE, as on Hydro', async () => {
  const problem = makeFolder({ 'config.yaml': 'time: 5s\nfilename: sum\n', '1.in': '1\n', '1.out': '1\n' });
  const cwd = makeFolder({
    'none.sh': 'echo 1',
    'right.sh': 'echo 1 >sum.out',
    'wrong.sh': 'echo 2 >sum.out',
  });
  const { report } = await judgekitJson(['test', 'none.sh', 'right.sh', 'wrong.sh', '-p', problem], { cwd });
  expect(report.solutions.map(({ verdict }) => verdict)).toEqual(['RE', 'AC', 'WA']);
});
