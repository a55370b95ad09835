import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readContentText } from '../../model/content.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekitJson } from '../support/judgekit.ts';
import { casesOf, openFiles } from '../support/packages.ts';

const HEAD = 'problem_format_version: 2025-09\nlimits: {time_limit: 5}\n';
const DOUBLE = 'read n\necho $((2 * n))\n';
const FILES = {
  'problem.yaml': HEAD,
  'generators/say.sh': 'echo "$1"\n',
  'submissions/accepted/double.sh': DOUBLE,
  'input_validators/small.sh': 'read n\n[ "$n" -lt 100 ] && exit 42\nexit 43\n',
};

const withListing = (yaml: string, files = {}) => ({
  ...FILES,
  'generators/generators.yaml': yaml,
  ...files,
});
const secret = (data: string) => `data: {secret: {data: ${data}}}`;
const open = async (yaml: string, files = {}) => casesOf(await openFiles(withListing(yaml, files)));
const names = async (yaml: string) => (await open(yaml)).map(({ name }) => name);
const calls = async (yaml: string, files = {}) =>
  (await open(yaml, files)).map(({ origin }) => (origin.kind === 'scripted' ? origin.call : null));

function run(folder: string, ...args: string[]) {
  return judgekitJson([...args, '-p', '.'], { cwd: folder });
}

test('one run of numbers goes through all lists, samples first, and folders have their own', async () => {
  const yaml = `
data:
  secret:
    data:
      - small: {data: [{a: say.sh 1}, {~: say.sh 2}]}
      - many: {generate: 'say.sh {count}', count: -1..=3}
      - large: {data: {b: {generate: 'say.sh {count}', count: [10, 2]}}}
      - '': {in: '7', count: 2}
  sample:
    data: [{'': {in: '1'}}]
`;
  expect(await names(yaml)).toEqual([
    'sample/01',
    'secret/04-many--1',
    'secret/05-many-00',
    'secret/06-many-01',
    'secret/07-many-02',
    'secret/08-many-03',
    'secret/09-1',
    'secret/1-small/02-a',
    'secret/1-small/03',
    'secret/10-2',
    'secret/2-large/b-10',
    'secret/2-large/b-2',
  ]);
});

test('seeds are those of BAPCtools', async () => {
  const yaml = `
data:
  secret:
    data:
      a: say.sh {seed}
      b: say.sh  {seed}
      c: say.sh {seed:1}
      d: {generate: 'say.sh {seed}', random_salt: pepper}
      e: {generate: 'say.sh {seed} {count}', count: 2}
      f: say.sh {seed} {{n}}
`;
  const made = await calls(yaml, { 'problem.yaml': `${HEAD}constants: {n: 5}\n` });
  expect(made.map((call) => call?.args[0])).toEqual(
    '1940288092 922291412 470358136 863073375 1105987537 701895047 1553163776'.split(' '),
  );
});

test('a command is split as words, and only its own placeholders are filled', async () => {
  const [call] = await calls(`data:\n secret:\n  data:\n   a: say.sh 'a b' {name}.in {1..5} $'x' '' {count}`);
  expect(call?.args).toEqual(['a b', 'testcase.in', '{1..5}', '$x', '', '{count}']);
});

test("an included case keeps its name and takes its new folder's settings", async () => {
  const cases = await open(`
data:
  sample: {data: {one: {in: '1', ans: '2'}}}
  secret:
    data:
      - small: {include: [sample], data: {a: say.sh 1}}
      - large: {include: [small, one], test_group.yaml: {output_validator_args: [case_sensitive]}}
`);
  expect(cases.map(({ name, settings }) => [name, settings?.judging?.comparison])).toEqual([
    ['sample/one', undefined],
    ['secret/1-small/a', undefined],
    ['secret/1-small/one', undefined],
    ['secret/2-large/a', { rules: 'kattis', args: ['case_sensitive'] }],
    ['secret/2-large/one', { rules: 'kattis', args: ['case_sensitive'] }],
  ]);
});

test('inline text wins over a copied file, and gets a last newline', async () => {
  const [{ origin }] = (await open(secret("{a: {copy: hand/x, ans: '9'}}"), {
    'generators/hand/x.in': '4',
    'generators/hand/x.ans': '8\n',
  })) as [ReturnType<typeof casesOf>[number]];
  const contents = origin.kind === 'stored' ? [origin.input, origin.answer] : [];
  expect(contents.map((content) => content && readContentText(content))).toEqual(['4', '9\n']);
});

test.each([
  [secret('{a: lost.sh}'), /names generators\/lost\.sh/],
  [secret('{a: {copy: lost}}'), /names generators\/lost\.in/],
  [secret("{a: 'say.sh {seed} {seed:1}'}"), /secret\/a has \{seed\} more than once/],
  [secret(`{a: "say.sh 'x"}`), /close each quote/],
  [secret('{a: {generate: say.sh, count: 101}}'), /wrong "count"/],
  [secret('{a: {generate: say.sh, count: [1, 1]}}'), /wrong "count"/],
  [secret('{a: {genrate: say.sh}, b: say.sh}'), /unknown key "genrate"/],
  [secret('{../a: say.sh}'), /not a name/],
  [secret('{a: {generate: say.sh, solution: double.sh}}'), /path from the problem's folder/],
  [secret('{a: {include: [b]}, b: say.sh}'), /no entry before it/],
  [secret('{a: {generate: say.sh, count: 2}, b: {include: [a]}}'), /several entries/],
  [secret('{a: say.sh 1, b: {include: [a], data: {a: say.sh 2}}}'), /name of two cases/],
  [secret('{a: {generate: say.sh, yaml: {arg: [1]}}}'), /secret\/a\.yaml\) has the key arg/],
])('%s is refused', async (yaml, message) => {
  await expect(open(yaml)).rejects.toThrow(message);
});

test('a file that cannot be followed is passed over where all its cases are stored', async () => {
  const stored = { 'data/secret/a.in': '1\n', 'data/secret/a.ans': '2\n' };
  const problem = await openFiles(withListing(secret('{a: lost.sh}'), stored));
  expect(casesOf(problem).map(({ origin }) => origin.kind)).toEqual(['stored']);
  expect(problem.notices.join()).toMatch(/judged as they lie.*lost\.sh/);
});

test('cases are made outside the package, and again when a file of the generator changes', async () => {
  const yaml = `
generators: {pair: [main.py, lib.py]}
data:
  secret:
    data:
      files: files.sh {name}
      pair: pair
      retried: {generate: 'odd.sh {seed}', retries: 2, random_salt: a}
      solved: {generate: say.sh 5, solution: /generators/triple.sh}
`;
  const folder = makeFolder(
    withListing(yaml, {
      'generators/files.sh': 'echo 1 > $1.in\necho 2 > $1.ans\necho "hint: one" > $1.yaml\necho ignored\n',
      'generators/main.py': 'import lib\nprint(lib.N)\n',
      'generators/lib.py': 'N = 3\n',
      'generators/odd.sh': '[ $(($1 % 2)) = 1 ] && echo 4\n',
      'generators/triple.sh': 'read n\necho $((3 * n))\n',
      'try.sh': 'read n\ncase $n in 1) echo 2;; 3) echo 6;; 4) echo 8;; 5) echo 15;; esac\n',
    }),
  );
  const before = readdirSync(folder, { recursive: true });
  const judge = async () =>
    (await run(folder, 'test', 'try.sh')).report.solutions[0].cases.map(
      ({ verdict }: { verdict: string }) => verdict,
    );

  expect(await judge()).toEqual(['AC', 'AC', 'AC', 'AC']);
  writeFileSync(join(folder, 'generators/lib.py'), 'N = 30\n');
  expect((await judge()).slice(0, 2)).toEqual(['AC', 'WA']);
  expect(readdirSync(folder, { recursive: true })).toEqual(before);
});

test.each([
  ['exit 3', /exited with code 3/],
  ['true', /printed nothing/],
  ['echo 1; echo "args: [x]" > testcase.yaml', /wrote settings/],
])("the generator %s is the setter's fault", async (script, message) => {
  const folder = makeFolder(withListing(secret('{a: bad.sh}'), { 'generators/bad.sh': script }));
  const { report, exitCode } = await run(folder, 'test', 'submissions/accepted/double.sh');
  expect(JSON.stringify(report)).toMatch(message);
  expect(exitCode).toBe(2);
});

test('verify finds the stored files that disagree, and only those', async () => {
  const yaml = `
solution: /submissions/accepted/double.sh
data:
  secret:
    test_group.yaml: {output_validator_args: [case_sensitive]}
    data: {same: say.sh 1, input: say.sh 2, answer: say.sh 3, unstored: say.sh 4, inline: {in: '5', ans: '10'}}
`;
  const stored = Object.entries({
    same: [1, 2],
    input: [20, 40],
    answer: [3, 7],
    inline: [5, 11],
    extra: [6, 12],
  }).flatMap(([name, [input, answer]]) => [
    [`data/secret/${name}.in`, `${input}\n`],
    [`data/secret/${name}.ans`, `${answer}\n`],
  ]);
  const folder = makeFolder(
    withListing(yaml, { ...Object.fromEntries(stored), 'data/secret/test_group.yaml': 'args: []\n' }),
  );

  const { report, exitCode } = await run(folder, 'verify');
  const errors = report.findings.filter(({ severity }: { severity: string }) => severity === 'error');
  expect(
    errors
      .map(({ check, path }: { check: string; path: string }) => `${check} ${path.split('/').at(-1)}`)
      .sort(),
  ).toEqual([
    'stale-data answer.ans',
    'stale-data extra.in',
    'stale-data inline.ans',
    'stale-data input.in',
    'stale-data test_group.yaml',
  ]);
  expect(report.solutions[0]).toMatchObject({ verdict: 'AC', cases: { length: 6 } });
  expect(exitCode).toBe(1);
});

test('the solution that gives answers gets the files of include/', async () => {
  const folder = makeFolder({
    'problem.yaml': HEAD,
    'generators/generators.yaml': secret("{a: {in: '3'}}"),
    'include/python3/helper.py': 'FACTOR = 2\n',
    'submissions/accepted/a.py': 'import helper\nprint(helper.FACTOR * int(input()))\n',
    'try.sh': DOUBLE,
  });
  expect((await run(folder, 'test', 'try.sh')).exitCode).toBe(0);
});

test('the invalid and valid folders test the validators', async () => {
  const yaml = `
data:
  secret: {data: {a: say.sh 1}}
  invalid_input: {data: {large: say.sh 100, passes: {in: '99'}}}
  invalid_output: {data: {wrong: {in: '1', ans: '2', out: '3'}, right: {in: '1', ans: '2', out: '2'}}}
  valid_output: {data: {spaced: {generate: say.sh 1, ans: '2', out: ' 2'}}}
`;
  const { report } = await run(makeFolder(withListing(yaml)), 'verify');
  const errors = report.findings.filter(({ severity }: { severity: string }) => severity === 'error');
  expect(errors.map(({ message }: { message: string }) => /\w+put\/\w+/.exec(message)?.[0])).toEqual([
    'invalid_input/passes',
    'invalid_output/right',
  ]);
});
