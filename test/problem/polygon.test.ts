import { expect, test } from 'vitest';
import { scoreCases } from '../../judge/score.ts';
import { casesOf, openFiles, polygonXml, resultsFailing, storedTexts } from '../support/packages.ts';

const MANUAL = '<test method="manual"/>';

test('a standard package has generated tests and tagged solutions', async () => {
  const problem = await openFiles({
    'problem.xml': `\uFEFF${polygonXml({
      judging: 'input-file="in.txt" output-file=""',
      tests: '<test method="manual" sample="true"/><test method="generated" cmd="gen  5 -x &amp;"/>',
      files: '<executables><executable><source path="files/gen.cpp"/></executable></executables>',
      assets: `<solutions>
        <solution tag="main"><source path="solutions/a.cpp"/></solution>
        <solution tag="time-limit-exceeded"><source path="solutions/b.py" type="python.pypy3"/></solution>
        <solution tag="accepted"><source path="solutions/c.scala"/></solution></solutions>`,
    })}`,
    'tests/01': '1 2\n3\n',
    ...Object.fromEntries(
      ['files/gen.cpp', 'solutions/a.cpp', 'solutions/b.py', 'solutions/c.scala'].map((name) => [name, '']),
    ),
  });
  expect(storedTexts(problem)).toEqual(['tests/01: 1 2\n3\n -> null', 'tests/02: generated']);
  expect(casesOf(problem)[1]?.origin).toMatchObject({ recipe: { args: '5 -x &' } });
  expect(problem).toMatchObject({
    groups: [{ name: 'sample' }, { name: 'tests' }],
    limits: { cpuMs: 1500, memoryBytes: 256 << 20 },
    judging: {
      comparison: { rules: 'testlib', name: 'wcmp' },
      inputFileName: 'in.txt',
      outputFileName: null,
    },
    scoring: null,
    reference: { path: expect.stringMatching(/a\.cpp$/) },
    solutions: [
      { name: 'main/a.cpp' },
      { source: { language: 'pypy' }, expectations: [{ required: ['TLE'] }] },
    ],
    notices: [expect.stringContaining('accepted/c.scala')],
  });
});

test('groups score by their policy and their dependencies', async () => {
  const tests = [
    ['a', 30],
    ['a', 0],
    ['b', 20],
    ['b', 50],
  ];
  const problem = await openFiles({
    'problem.xml': polygonXml({
      tests: tests
        .map(([group, points]) => `<test method="manual" group="${group}" points="${points}.0"/>`)
        .join(''),
      groups: `<group name="a" points="30.0" points-policy="complete-group"/>
        <group name="b" points-policy="each-test"><dependencies><dependency group="a"/></dependencies></group>`,
    }),
    ...Object.fromEntries([1, 2, 3, 4].map((number) => [`tests/0${number}`, ''])),
  });
  const score = (...wrong: string[]) => scoreCases(problem.scoring, resultsFailing(problem, ...wrong)).score;
  expect([score(), score('tests/02'), score('tests/03')]).toEqual([100, 0, 80]);
});

test("where every test is worth 0, a checker's points count and have no maximum", async () => {
  const problem = await openFiles({
    'problem.xml': polygonXml({ tests: '<test method="manual" points="0.0"/>' }),
    'tests/01': '',
  });
  const cases = resultsFailing(problem).map((result) => ({ ...result, points: 7 }));
  expect(scoreCases(problem.scoring, cases)).toEqual({
    score: 7,
    maxScore: null,
    subtasks: [{ name: 'tests', score: 7, maxScore: null }],
  });
});

test.each([
  [polygonXml({ tests: MANUAL }).slice(0, 300), /problem\.xml: line \d+ is not valid XML/],
  [polygonXml({ tests: MANUAL + MANUAL }), /names tests\/02, which is not in the package/],
  [polygonXml({ tests: MANUAL }).replace('>1500<', '>soon<'), /<time-limit> is "soon"/],
  [polygonXml({ tests: MANUAL }).replace('<test-count>1', '<test-count>2'), /<test-count> is 2/],
  [polygonXml({ tests: MANUAL, judging: 'run-count="2"' }), /run twice/],
  [
    polygonXml({ tests: `${MANUAL}<test method="generated" cmd="gen" from-file="2"/>` }),
    /writes several files/,
  ],
  [polygonXml({ tests: `${MANUAL}<test method="generated" cmd="gen"/>` }), /"gen", which is not among/],
  [polygonXml({ tests: MANUAL, assets: '<checker><source path="../.."/></checker>' }), /outside the package/],
  ['<!DOCTYPE a [<!ENTITY b "c">]><problem/>', /declares entities/],
  [polygonXml({ tests: MANUAL, assets: '<scorer><source path="s.cpp"/></scorer>' }), /"scorer" in <assets>/],
  [polygonXml({ tests: MANUAL, judging: 'output-only="true"' }), /"output-only" in <judging>/],
  [polygonXml({ tests: '<test method="manual" weight="2"/>' }), /"weight" in <test>/],
  [polygonXml({ tests: MANUAL, groups: '<group name="a" time-limit="5"/>' }), /"time-limit" in <group>/],
  [
    polygonXml({ tests: MANUAL }).replace('<tests>', '<stack-limit>1</stack-limit><tests>'),
    /"stack-limit" in <testset>/,
  ],
  [
    polygonXml({ tests: MANUAL }).replace('<files>', '<tags><tag value="run-twice"/></tags><files>'),
    /run twice/,
  ],
  [
    polygonXml({
      tests: MANUAL,
      files: '<resources><file path="a.cpp"><assets><asset name="checker"/></assets></file></resources>',
    }),
    /a\.cpp to be built or run with the checker/,
  ],
  [
    polygonXml({ tests: MANUAL }).replace(
      '<files>',
      '<properties><property name="multi-pass" value="true"/></properties><files>',
    ),
    /run twice/,
  ],
  ['<other/>', /no <problem>/],
])('a faulty problem.xml is refused (%#)', async (text, message) => {
  await expect(openFiles({ 'problem.xml': text, 'tests/01': '' })).rejects.toThrow(message);
});
