import { expect, test } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekitJson } from '../support/judgekit.ts';
import { polygonXml } from '../support/packages.ts';

async function verify(files: Record<string, string>) {
  const { report } = await judgekitJson(['verify', '-p', '.'], { cwd: makeFolder(files) });
  const errors = report.findings.filter(({ severity }) => severity === 'error');
  return { notices: report.notices, errors: errors.map(({ check, message }) => `${check}: ${message}`) };
}

const KATTIS = {
  'problem.yaml': 'problem_format_version: 2025-09\nlimits: { time_limit: 2 }\n',
  'data/secret/1.in': '1\n',
  'data/secret/1.ans': '1\n',
  'input_validators/most.sh': 'set -- "$@" 9; read n; [ "$n" -le "$1" ] && exit 42; exit 43',
  'submissions/accepted/echo.sh': 'read n; echo $n',
};

function outputTest(name: string, input: string, answer: string, output: string) {
  return { [`data/${name}.in`]: input, [`data/${name}.ans`]: answer, [`data/${name}.out`]: output };
}

test('invalid inputs and known outputs are tried with their own settings', async () => {
  const { errors, notices } = await verify({
    ...KATTIS,
    'data/invalid_input/large.in': '10\n',
    'data/invalid_input/tight.in': '5\n',
    'data/invalid_input/tight.yaml': 'input_validator_args: ["4"]\n',
    'data/bad/fine.in': '5\n',
    ...outputTest('invalid_output/other', '1\n', '1\n', '2\n'),
    ...outputTest('invalid_outputs/same', '1\n', 'yes\n', 'YES\n'),
    ...outputTest('valid_output/far', '1\n', '1\n', '1.05\n'),
    ...outputTest('valid_output/near/close', '11\n', '1\n', '1.05\n'),
    'data/valid_output/near/test_group.yaml': 'output_validator_args: [float_tolerance, "0.1"]\n',
    'data/valid_output/lone.in': '1\n',
  });
  expect(errors).toEqual([
    expect.stringContaining('invalid-input: bad/fine must be turned away'),
    expect.stringContaining('invalid-input: valid_output/near/close must pass as a valid input'),
    expect.stringContaining('lenient-checker: The comparison must reject the output of invalid_outputs/same'),
    expect.stringContaining('broken-program: The comparison must accept the output of valid_output/far'),
  ]);
  expect(notices).toEqual(['Not tried, as there is no .ans file: data/valid_output/lone.']);
});

test('an invalid answer must not be accepted, and a crash is no rejection of an output', async () => {
  const { errors } = await verify({
    ...KATTIS,
    'output_validator/check.sh':
      'n=$(cat); [ "$n" = x ] && exit 1; [ "$n" = "$(cat "$1")" ] && exit 42; exit 43',
    ...outputTest('invalid_answer/crash', '1\n', 'x\n', ''),
    ...outputTest('invalid_answer/right', '1\n', '1\n', ''),
    ...outputTest('invalid_output/crash', '1\n', '1\n', 'x\n'),
  });
  expect(errors).toEqual([
    expect.stringContaining('must not accept the output of invalid_answer/right'),
    expect.stringContaining('must reject the output of invalid_output/crash, and fails'),
  ]);
});

test('an invalid input is no error where a validator that is not run may turn it away', async () => {
  const { errors, notices } = await verify({
    ...KATTIS,
    'input_validators/strict.ctd': 'INT(1, 9) NEWLINE',
    'data/invalid_input/zero.in': '0\n',
  });
  expect(errors).toEqual([]);
  expect(notices).toContainEqual(expect.stringContaining('could turn away 1 invalid input'));
});

test("Polygon's tests of the checker and the validator are run", async () => {
  const testset = (folder: string, tests: string[]) => `<testset>
    <input-path-pattern>${folder}/%d</input-path-pattern>
    <output-path-pattern>${folder}/%d.o</output-path-pattern>
    <answer-path-pattern>${folder}/%d.a</answer-path-pattern>
    <tests>${tests.map((attributes) => `<test ${attributes}/>`).join('')}</tests></testset>`;
  const checks = [
    ['ok', '1', '1'],
    ['wrong-answer', '2', '1'],
    ['presentation-error', 'x', '1'],
    ['crashed', '1', 'x'],
    ['wrong-answer', '1', '1'],
  ];
  const validations = [
    'verdict="valid"',
    'verdict="invalid" group="small"',
    'verdict="invalid"',
    'verdict="valid"',
  ];

  const { errors, notices } = await verify({
    'problem.xml': polygonXml({
      tests: '<test method="manual"/>',
      assets: `<checker name="std::ncmp.cpp">${testset(
        'c',
        checks.map(([verdict]) => `verdict="${verdict}"`),
      )}</checker>
        <validators><validator><source path="v.sh"/>${testset('v', validations)}</validator></validators>
        <solutions><solution tag="main"><source path="echo.sh"/></solution></solutions>`,
    }),
    'tests/01': '1\n',
    'echo.sh': 'read n; echo $n',
    'v.sh': 'read n; [ "$*" != "--group small" ] || [ "$n" -le 4 ]',
    ...Object.fromEntries([1, 2, 3].map((number) => [`v/${number}`, '5\r\n'])),
    ...Object.fromEntries(
      checks.flatMap(([, output, answer], index) => [
        [`c/${index + 1}`, '1\r\n'],
        [`c/${index + 1}.o`, `${output}\r\n`],
        [`c/${index + 1}.a`, `${answer}\r\n`],
      ]),
    ),
  });
  expect(errors).toEqual([
    expect.stringContaining('v/3 must be turned away'),
    expect.stringContaining('must reject the output of c/5'),
  ]);
  expect(notices).toContain('Not tried, for want of a file or a known verdict: v/4.');
});
