import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { parseKattisRules } from '../checker/stock.ts';
import { drawArguments } from '../generator/arguments.ts';
import { parseDescription } from '../generator/description/parse.ts';
import { readIntoDraws, validateAgainst } from '../generator/description/validate.ts';
import { drawInput } from '../generator/run.ts';
import { scoreCases } from '../judge/score.ts';
import { parseLanguageFile } from '../languages/language-file.ts';
import { splitWords } from '../languages/words.ts';
import { UserError } from '../model/error.ts';
import { parseDurationMs, parseSizeBytes } from '../model/units.ts';
import { openProblem } from '../problem/open.ts';
import { parsePcaFirst } from '../reference/pca-first-input.ts';
import { parsePcaTopK } from '../reference/pca-top-k.ts';
import { parseRidge } from '../reference/ridge-recovery-input.ts';
import { verdictChanges } from '../report/baseline/changes.ts';
import { renderCsv } from '../report/csv.ts';
import { explain } from '../report/flagged.ts';
import { renderJunit } from '../report/junit.ts';
import { mergeShards } from '../report/merge/job.ts';
import { readBaseline } from '../report/stored-report.ts';
import { caseResult, solutionResult, testReport, wrongAnswer } from './report/sample-reports.ts';
import { damaged, expectReadOrRefused } from './support/damage.ts';
import { makeFolder } from './support/folder.ts';
import { pairs, polygonXml, resultsFailing } from './support/packages.ts';

const SEEDED = { kind: 'seed', seed: '1' } as const;

/** A reference refuses an input with a plain Error; a TypeError would be a slip of its own. */
function asReference(parse: (text: string) => unknown) {
  return (text: string) => {
    try {
      parse(text);
    } catch (error) {
      throw (error as Error).name === 'Error' ? new UserError(String(error)) : error;
    }
  };
}

test.each<[string, string, (text: string) => unknown]>([
  ['a time', '2.5ms', (text) => expect(parseDurationMs(text, '-t')).toBeGreaterThan(0)],
  ['a size', '256MB', (text) => expect(parseSizeBytes(text, '-m')).toBeGreaterThan(0)],
  ['a command', `python3 -u 'a b.py' "c"`, (text) => splitWords(text, '-c')],
  [
    "a generator's arguments",
    '{seed} "-n {1..5e3}" {-9..9}',
    (text) => drawInput((draw) => drawArguments(text, draw).join(), SEEDED),
  ],
  ["Kattis's flags", 'case_sensitive float_tolerance 1e-6', (text) => parseKattisRules(text.split(' '))],
  [
    'languages.yaml',
    'cpp: { program: clang++, flags: -O2 -g }\nlua:\n  extensions: [.lua]\n  run: lua a\npp: { like: python }\n',
    (text) => parseLanguageFile(text, 'languages.yaml'),
  ],
  ['an input of pca-first', '{"train":[[0,0],[4,1.5]],"test":[[2,4]]}', asReference(parsePcaFirst)],
  ['an input of pca-top-k', '3 2 1\n1 2\n3 5.5\n-2 3\n', asReference(parsePcaTopK)],
  ['an input of ridge-recovery', '3 1 2 2\n1 3\n2 5\n3 7\n? 6\n? -1.5\n', asReference(parseRidge)],
  [
    'an input under a description',
    '3 2\n1 5 9\nab\n1 2\n2 3\n0.5\n',
    (text) => {
      const description = parseDescription(
        "n:1..9 k:1..n; a[n]:1..9 sorted; s[k]:'a-z'; tree(n); x:0.0..9.9",
      );
      readIntoDraws(description, text);
      if (validateAgainst(description, text, 'loose').kind !== 'valid') throw new UserError('It is invalid.');
    },
  ],
])('%s, damaged, is read or refused', (_name, whole, read) => expectReadOrRefused(damaged(whole), read));

const KATTIS = {
  'problem.yaml': `problem_format_version: 2025-09
type: scoring
name: { en: Sum }
limits: { time_limit: 1.5, memory: 64, time_multipliers: { ac_to_time_limit: 2 } }
constants: { most: 9 }
`,
  'data/secret/a/test_group.yaml':
    'max_score: 40\nscore_aggregation: min\noutput_validator_args: [float_tolerance, "1e-6"]\n',
  'data/secret/b/test_group.yaml': 'max_score: 60\nrequire_pass: secret/a\n',
  'submissions/submissions.yaml':
    'accepted/*:\n  permitted: [AC]\n  score: [0, 100]\n  secret/a: { required: [AC] }\n',
  'submissions/accepted/a.py': '',
  ...pairs('ans', 'data/secret/a/1', 'data/secret/b/1'),
};
const LEGACY_KATTIS = {
  'problem.yaml': 'name: Sum\ntype: scoring\nvalidator_flags: float_tolerance 1e-6\nlimits: { memory: 64 }\n',
  'domjudge-problem.ini': "name='Sum'\ntimelimit='3'\n",
  'data/secret/testdata.yaml': 'on_reject: continue\naccept_score: 5\nrange: 0 10\ngrader_flags: sum\n',
  ...pairs('ans', 'data/secret/1', 'data/secret/2'),
};
const POLYGON = {
  'problem.xml': polygonXml({
    tests:
      '<test method="manual" group="a" points="30"/><test method="generated" cmd="gen 5" group="b" points="70"/>',
    groups: `<group name="a" points-policy="complete-group"/>
      <group name="b" points-policy="each-test"><dependencies><dependency group="a"/></dependencies></group>`,
    files: '<executables><executable><source path="gen.cpp"/></executable></executables>',
    assets: '<solutions><solution tag="main"><source path="a.cpp"/></solution></solutions>',
  }),
  'tests/01': '',
  'gen.cpp': '',
  'a.cpp': '',
};
const HYDRO = {
  'config.yaml': `time: 1s
memory: 64m
subtasks:
  - { id: 1, score: 20, cases: [{ input: 1.in, output: 1.out }] }
  - { id: 2, type: sum, if: [1], time: 2s, cases: [{ input: 2.in, output: 2.out, score: 80 }] }
`,
  ...pairs('out', '1', '2'),
};
const LUOGU = {
  'config.yml':
    '1.in: { timeLimit: 500, memoryLimit: 65536, score: 40, subtaskId: 1 }\n2.in: { score: 60 }\n',
  ...pairs('out', '1', '2'),
};
const COMPANION = {
  'a.json':
    '{"timeLimit":2000,"memoryLimit":256,"input":{"fileName":"a"},"tests":[{"input":"1","output":"2"}]}',
};

test.each<[string, Record<string, string>]>([
  ['problem.yaml', KATTIS],
  ['data/secret/a/test_group.yaml', KATTIS],
  ['submissions/submissions.yaml', KATTIS],
  ['problem.yaml', LEGACY_KATTIS],
  ['domjudge-problem.ini', LEGACY_KATTIS],
  ['data/secret/testdata.yaml', LEGACY_KATTIS],
  ['problem.xml', POLYGON],
  ['config.yaml', HYDRO],
  ['config.yml', LUOGU],
  ['a.json', COMPANION],
])("a problem's %s, damaged, is read or refused (%#)", async (name, files) => {
  const [folder, workFolder] = [makeFolder(files), makeFolder()];
  await expectReadOrRefused(damaged(files[name] as string), async (text) => {
    writeFileSync(join(folder, name), text);
    const problem = await openProblem(folder, workFolder);
    expect(scoreCases(problem.scoring, resultsFailing(problem)).score).not.toBeNaN();
    for (const limit of Object.values(problem.limits)) expect(limit ?? 1).toSatisfy(Number.isFinite);
  });
});

test('slips that a library lets through at first are named or passed over', async () => {
  const open = (files: Record<string, string>) => openProblem(makeFolder(files), makeFolder());
  const xml = POLYGON['problem.xml'].replace('utf-8"', 'utf-8');
  await expect(open({ ...POLYGON, 'problem.xml': xml })).rejects.toThrow('problem.xml: it is not valid XML');
  expect(() => parseLanguageFile('c: { extensions: [*.c] }', 'l.yaml')).toThrow(/^l\.yaml: .*\nPut quotes/);
  await expect(open({ 'a.json': COMPANION['a.json'].replace('256', '1e999') })).rejects.toThrow(
    '"memoryLimit" is not a number',
  );
});

test('a zip with a byte changed is read or refused', async () => {
  const archive = zipSync({ '1.in': Buffer.from('1 2\n'), '1.out': Buffer.from('3\n') }, { mtime: 1e12 });
  const path = join(makeFolder(), 'a.zip');
  await expectReadOrRefused(fc.noBias(fc.tuple(fc.nat(archive.length - 1), fc.nat(255))), ([at, byte]) => {
    writeFileSync(path, archive.with(at, byte));
    return openProblem(path, makeFolder());
  });
});

const SOLUTION = solutionResult('a', [caseResult(0), wrongAnswer(1)]);

test('a baseline, damaged, is compared or refused', async () => {
  const path = join(makeFolder(), 'a.json');
  await expectReadOrRefused(damaged(JSON.stringify(testReport([SOLUTION]))), (text) => {
    writeFileSync(path, text);
    verdictChanges(readBaseline(path).solutions[0], SOLUTION, new Set());
  });
});

test('a shard, damaged, is merged and shown, or refused', async () => {
  const path = join(makeFolder(), 'a.json');
  const report = testReport([SOLUTION], { caseCount: 2, shard: { index: 1, count: 1, runHash: 'a' } });
  await expectReadOrRefused(damaged(JSON.stringify(report)), (text) => {
    writeFileSync(path, text);
    const merged = mergeShards([path]);
    for (const render of [explain, renderCsv, renderJunit]) render(merged);
  });
});
