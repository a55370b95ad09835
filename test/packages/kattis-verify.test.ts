import { expect, test } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekitJson } from '../support/judgekit.ts';

const NEW = 'problem_format_version: 2025-09\n';
const RIGHT = 'read n; echo $n';
const RIGHT_ON_ONE = 'echo 1';
const WRONG = 'echo 0';

const echoing = (...names: string[]) =>
  Object.fromEntries(
    names.flatMap((name, index) =>
      ['in', 'ans'].map((ending) => [`data/secret/${name}.${ending}`, `${index + 1}\n`]),
    ),
  );

/** Verifies a package, and gives each finding as `SEVERITY: FIRST LINE`. */
async function verify(files: Record<string, string>, ...flags: string[]) {
  const problem = makeFolder({
    '.timelimit': '5',
    'input_validators/any.sh': 'exit 42',
    'submissions/accepted/right.sh': RIGHT,
    ...files,
  });
  const { report } = await judgekitJson(['verify', '-p', problem, ...flags], { cwd: makeFolder() });
  expect(report.error).toBeUndefined();
  return {
    ...report,
    lines: report.findings.map(({ severity, message }) => `${severity}: ${message.split('\n')[0]}`),
  };
}

const GRADED = {
  'problem.yaml': 'type: scoring\n',
  'data/testdata.yaml': 'range: 0 100\n',
  'data/secret/testdata.yaml': 'on_reject: continue\ngrader_flags: first_error accept_if_any_accepted\n',
  'data/secret/a/testdata.yaml': 'on_reject: break\ngrader_flags: min\naccept_score: 40\n',
  'data/secret/b/testdata.yaml': 'on_reject: break\ngrader_flags: min\naccept_score: 60\n',
  ...echoing('a/1', 'b/1', 'b/2'),
};

test("a legacy scoring package's folders are held to the grader's verdict", async () => {
  const { lines, solutions } = await verify({
    ...GRADED,
    'submissions/accepted/part.sh': RIGHT_ON_ONE,
    'submissions/partially_accepted/all.sh': RIGHT,
    'submissions/partially_accepted/none.sh': WRONG,
    'submissions/partially_accepted/part.sh': RIGHT_ON_ONE,
    'submissions/wrong_answer/none.sh': WRONG,
    'submissions/wrong_answer/part.sh': RIGHT_ON_ONE,
  });
  expect(lines).toEqual([
    'warning: accepted/part.sh scores 40, and not the full score of 100.',
    'warning: partially_accepted/all.sh gets the full score of 100, and is expected to get only a part of it.',
    'error: partially_accepted/none.sh gets WA as a whole, where AC is expected. It gets that on secret/a/1.',
    'error: wrong_answer/part.sh gets AC as a whole, where WA or OLE is expected.',
  ]);
  expect(solutions.map(({ score }) => score)).toEqual([40, 100, 100, 0, 40, 0, 40]);
  expect(solutions[0].cases).toHaveLength(2);
});

test('a legacy score outside its range is an error', async () => {
  const { lines } = await verify({ ...GRADED, 'data/secret/b/testdata.yaml': 'accept_score: 60\n' });
  expect(lines).toEqual(['error: accepted/right.sh scores 120 on secret/b, outside its range of 0 to 100.']);
});

test('where less is better, the full score is the least of the range', async () => {
  const { lines } = await verify({ ...GRADED, 'problem.yaml': 'type: scoring\ngrading: {objective: min}\n' });
  expect(lines).toEqual(['warning: accepted/right.sh scores 100, and not the full score of 0.']);
});

test('a validator that gives any output 0 points is not lenient', async () => {
  const { lines } = await verify({
    'problem.yaml': 'type: scoring\nvalidation: custom score\n',
    'output_validators/v.sh': 'echo 0 >"$3score.txt"; exit 42',
    ...echoing('1'),
  });
  expect(lines).toEqual([]);
});

test('in 2025-09, an accepted solution short of the full score is a warning, unless its score is stated', async () => {
  const { lines } = await verify({
    'problem.yaml': `${NEW}type: scoring\n`,
    'output_validator/v.sh': 'cmp -s - "$2" || exit 43; echo 0.1 >"$3score_multiplier.txt"; exit 42',
    'submissions/accepted/stated.sh': RIGHT,
    'submissions/partially_accepted/none.sh': WRONG,
    'submissions/submissions.yaml': 'accepted/stated.sh: {score: 10}\n',
    ...echoing('1'),
  });
  expect(lines).toEqual([
    'warning: accepted/right.sh scores 10, and not the full score of 100.',
    'error: partially_accepted/none.sh scores 0 on the problem, and is expected to score more than 0.',
  ]);
});

test('@EXPECTED_RESULTS@ counts outside the standard folders, and a .bash file is a solution', async () => {
  const { lines, solutions, notices } = await verify({
    'problem.yaml': '',
    'submissions/accepted/b.bash': `# @EXPECTED_RESULTS@: WRONG-ANSWER\n${RIGHT}`,
    'submissions/mixed/kept.sh': `# @EXPECTED_RESULTS@: correct, WRONG_ANSWER\r\n${WRONG}`,
    'submissions/mixed/broken.sh': `# @EXPECTED_RESULTS@: RUN-ERROR\n${RIGHT}`,
    'submissions/mixed/manual.sh': `# @EXPECTED_RESULTS@: CHECK-MANUALLY\n${RIGHT}`,
    ...echoing('1'),
  });
  expect(lines).toEqual(['error: mixed/broken.sh gets AC as a whole, where RE or MLE is expected.']);
  expect(solutions.map(({ name }) => name)).toEqual([
    'accepted/b.bash',
    'accepted/right.sh',
    'mixed/broken.sh',
    'mixed/kept.sh',
  ]);
  expect(notices.join()).toMatch(/manual\.sh is not checked, as it names CHECK-MANUALLY/);
});

test('a too-slow solution that floods its output is no error', async () => {
  const { ok, lines } = await verify({
    'problem.yaml': `${NEW}limits: {output: 1}\n`,
    'submissions/time_limit_exceeded/flood.sh': 'head -c 2000000 /dev/zero',
    ...echoing('1'),
  });
  expect([ok, lines[0]]).toEqual([
    true,
    expect.stringMatching(/^warning: .*flood\.sh was stopped at the output limit/),
  ]);
});

test('an input validator runs among its own files, with their constants', async () => {
  const { lines } = await verify({
    'problem.yaml': `${NEW}constants: {most: 2}\n`,
    'input_validators/listed/run': '#!/bin/sh\ngrep -qxFf lists/valid.txt && exit 42\nexit 43\n',
    'input_validators/listed/lists/valid.txt': '1\n{{most}}\n',
    ...echoing('1', '2', '3'),
  });
  expect(lines).toEqual([expect.stringMatching(/^error: .*secret\/3/)]);
});

test.each([
  [[], 'error'],
  [['-t', '5s'], 'warning'],
])("with %j, a limit that breaks the package's margin gives one %s", async (flags, severity) => {
  const yaml = `${NEW}limits: {time_limit: 5, time_multipliers: {ac_to_time_limit: 1000000}}\n`;
  const { findings } = await verify({ 'problem.yaml': yaml, ...echoing('1') }, ...flags);
  expect(findings).toMatchObject([{ check: 'time-margin', severity }]);
});

test('a solution that opts out of the time limit is held to no margin', async () => {
  const { lines } = await verify({
    'problem.yaml': `${NEW}limits: {time_limit: 5, time_multipliers: {ac_to_time_limit: 1000000}}\n`,
    'submissions/submissions.yaml': 'accepted: {use_for_time_limit: false}\n',
    ...echoing('1'),
  });
  expect(lines).toEqual([]);
});

test.each([
  ['2025-09', 'linux', 'OLE'],
  ['2025-09', 'portable', 'OLE'],
  ['2023-07-draft', 'linux', 'AC'],
])('in %s, under the %s launcher, stderr past the output limit is %s', async (version, launcher, verdict) => {
  const cwd = makeFolder({
    'problem.yaml': `problem_format_version: ${version}\nlimits: { time_limit: 5, output: 1 }\n`,
    ...echoing('1'),
    'loud.sh': `head -c 1048576 /dev/zero >&2; ${RIGHT}`,
    'chatty.sh': `head -c 1048574 /dev/zero >&2; ${RIGHT}`,
  });
  const env = { JUDGEKIT_LAUNCHER: launcher };
  const { report } = await judgekitJson(['test', 'loud.sh', 'chatty.sh'], { cwd, env });
  expect(report.solutions).toMatchObject([{ verdict }, { verdict: 'AC' }]);
});

test('the suggested limit leaves room for the cases that a partial solution must pass', async () => {
  const { suggestedTimeLimitMs, solutions } = await verify({
    'problem.yaml': `${NEW}limits: {time_limit: 20, time_multipliers: {ac_to_time_limit: 100}}\n`,
    'submissions/submissions.yaml': 'partial: {secret/1: {use_for_time_limit: lower}}\n',
    'submissions/partial/slow.sh': `for i in $(seq 50000); do :; done; ${RIGHT}`,
    ...echoing('1'),
  });
  const [{ cpuMs, wallMs }] = solutions.find(({ name }) => name === 'partial/slow.sh').cases;
  expect(suggestedTimeLimitMs).toBeGreaterThanOrEqual(100 * (cpuMs ?? wallMs));
});

test.runIf(process.platform === 'linux').each([
  [NEW, 'RE'],
  [`${NEW}allow_file_writing: true\n`, 'AC'],
  ['problem_format_version: 2023-07-draft\n', 'AC'],
  ['problem_format_version: 2023-07-draft\nallow_file_writing: false\n', 'RE'],
])('with %j, a solution that writes a file is %s', async (yaml, verdict) => {
  const cwd = makeFolder({
    'problem.yaml': yaml,
    '.timelimit': '5',
    ...echoing('1'),
    'sol.sh': 'cat >copy && cat copy',
  });
  const [result] = (await judgekitJson(['test', 'sol.sh'], { cwd })).report.solutions[0].cases;
  expect([result.verdict, result.message.includes('allow_file_writing')]).toEqual([
    verdict,
    verdict === 'RE',
  ]);
});
