import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { marked } from 'marked';
import { describe, expect, test } from 'vitest';
import { applyOptions } from '../../jobs/apply-options.ts';
import { UserError } from '../../model/error.ts';
import { MEBIBYTE } from '../../model/limits.ts';
import { PACKAGE_FOLDER } from '../../model/locations.ts';
import { findFencedBlocks } from '../../problem/formats/judgekit/fences.ts';
import { problemJsonSchema } from '../../problem/formats/judgekit/schema.ts';
import { selectCases } from '../../testdata/select.ts';
import { casesOf, openFiles, storedTexts } from '../support/packages.ts';

const PROGRAMS = { 'sol.cpp': '', 'gen.py': '', 'val.py': '', 'margins.ts': '', 'check.cpp': '' };
const WHOLE = `name: 007
reference: sol.cpp
input: |
  n:1..200000
  a[n]:-1e9..1e9
generator: gen.py
validator: val.py
guarantees: margins.ts
imports: { python: [numpy] }
checker: { file: check.cpp, protocol: kattis }
compare: { mode: tokens, tolerance: 0.000001, negativeZero: equal }
limits: { time: 1.5, memory: 256MB }
files: { input: sum.in }
groups:
  small: { count: 20, input: { n: 1..8 }, score: 30 }
  2: { count: 10, args: "{seed} 200000", score: 70, aggregation: sum, dependsOn: [small] }
  extra: { count: 5, default: false }
`;

const open = (yaml: string, files = {}) => openFiles({ ...PROGRAMS, 'judgekit.yaml': yaml, ...files });
const sample = (input: string, output: string) =>
  `\`\`\`input\n${input}\n\`\`\`\n\n\`\`\`output\n${output}\n\`\`\`\n\n`;

describe('judgekit.yaml', () => {
  test.each([
    ['as it is', WHOLE],
    ['with a BOM and CRLF', `\uFEFF${WHOLE.replaceAll('\n', '\r\n')}`],
  ])('every key is read, %s', async (_, yaml) => {
    const problem = await open(yaml);
    const at = (name: string) => ({ kind: 'path', path: join(problem.folder, name) });
    expect(problem).toMatchObject({
      name: '007',
      reference: at('sol.cpp'),
      description: 'n:1..200000\na[n]:-1e9..1e9\n',
      validators: [{ source: at('val.py'), validExitCodes: [0, 42] }],
      guarantees: { source: at('margins.ts') },
      pythonImports: ['numpy'],
      limits: { cpuMs: 1500, memoryBytes: 256 * MEBIBYTE },
      judging: {
        checkers: [{ source: at('check.cpp'), protocol: 'kattis' }],
        comparison: {
          mode: 'tokens',
          tolerance: { absolute: '0.000001', relative: '0.000001' },
          negativeZero: 'equal',
        },
        inputFileName: 'sum.in',
      },
      groups: [
        { name: 'small', isDefault: true, generated: { count: 20, recipes: [{ narrowing: { n: '1..8' } }] } },
        { name: '2', generated: { count: 10, recipes: [{ source: at('gen.py'), args: '{seed} 200000' }] } },
        { name: 'extra', isDefault: false, generated: { count: 5, recipes: [{ kind: 'description' }] } },
      ],
      scoring: {
        maxScore: 100,
        subtasks: [
          { name: 'small', maxScore: 30, aggregation: 'min' },
          { name: '2', maxScore: 70, aggregation: 'sum', dependsOn: ['small'] },
        ],
      },
    });
    expect(problem.secretPaths).toContain(at('sol.cpp').path);
  });

  test('a generator that no group would use otherwise makes the cases', async () => {
    const { groups } = await open('input: n:1..9\ngenerator: gen.py');
    expect(groups).toMatchObject([
      { name: 'random', generated: { count: 20, recipes: [{ args: '{seed}' }] } },
    ]);
  });

  test.each([
    ['name: x\nrefrence: sol.cpp', /line 2: refrence is not a known key.\nDid you mean "reference"/],
    ['input: n:1..9\ngroups:\n  a:\n    cont: 3', /line 4: groups.a.cont .*\nDid you mean "count"/],
    [
      'title: x\ntime_limit: 2\nlimits: { memry: 1GB }',
      /line 1: title .*"name".*line 2: time_limit .*limits: \{ time.*line 3: limits.memry .*"memory"/s,
    ],
    [
      'zz: 1\nchecker: { file: check.cpp, protcol: oj }',
      /line 1: zz .*line 2: checker.protcol .*"protocol"/s,
    ],
    [
      Array.from({ length: 23 }, (_, index) => `zz${index}: 1`).join('\n'),
      /zz19 .*\n.*\n3 more unknown keys not shown.$/,
    ],
    ['checker: { fil: check.cpp }', /line 1: checker.fil .*\nDid you mean "file"/],
    [
      'checker: { file: check.cpp, protocol: spj }',
      /checker.protocol cannot be "spj".\n.*testlib, kattis or oj/,
    ],
    ['timeLimit: 2', /limits: \{ time/],
    ['limits:\n  time: 2s\n  reference: sol.cpp', /line 3: .*\nIt belongs at the top level/],
    ['\nlimits: { time: 2 parsecs }', /line 2: limits.time: "2 parsecs" is not a time/],
    ['compare:\n  mode: token', /line 2: compare.mode cannot be "token".\n.*tokens/],
    ['compare:\n  tolerance: 1e6', /line 2: compare.*1e-6/s],
    ['input: n:1..9\ngroups:\n  a: { count: -1 }', /line 3: groups.a.count cannot be -1/],
    ['input: n:1..9\ngroups:\n  a: { count: 1e9 }', /groups.a.count .*from 0 to 1000000/s],
    ['reference:', /line 1: reference has no value/],
    ['reference: sol.cp', /line 1: reference names sol.cp, .*Did you mean "sol.cpp"/s],
    ['generator: gen.py\ngroups:\n  a:\n    args: {seed}', /line 4: groups.a.args .*in quotes/s],
    ['input: n:1..9\ngroups:\n  a: { args: x }', /line 3: groups.a.args is for a generator/],
    ['groups:\n  a: { count: 1 }', /line 2: groups.a has nothing to make its cases from/],
    ['input: n:1..9\ngroups:\n  ../a: {}', /line 3: .*cannot name a group/],
    [
      'input: n:1..9\ngroups:\n  a: { input: { n: 1..99 } }',
      /line 3: groups.a.input: .*past the description's bound/s,
    ],
    ['name: x\ninput: n:9..', /line 2: input/],
    ['input: n:1..9\ngroups:\n  a: { score: 1, dependsOn: [b] }\n  b: {}', /line 3: .*no earlier group/],
    ['files: { output: ../x }', /files.output cannot be a path/],
    ['limits:\n\ttime: 2', /line 2: .*\nIndent with spaces/],
    ['name: a\nname: b', /line 2: .*\nRemove one/],
    ['- a', /line 1: the file cannot be/],
    ['name: *x', /Put quotes/],
  ])('a mistake gives its place and a fix: %j', async (yaml, message) => {
    await expect(open(yaml).then((problem) => applyOptions(problem, {}))).rejects.toThrow(message);
  });

  test('no edit of a file gives anything but a problem or a message', async () => {
    const edit = fc.tuple(
      fc.nat(WHOLE.length),
      fc.nat(12),
      fc.constantFrom('', ' ', '\n', ':', '{', '[', '*a', '&a ', '? ', '~', '- ', '1', '"', '!x '),
    );
    await fc.assert(
      fc.asyncProperty(edit, async ([at, length, text]) => {
        const outcome = await open(WHOLE.slice(0, at) + text + WHOLE.slice(at + length)).catch(
          (error) => error,
        );
        expect(outcome instanceof UserError || outcome.format === 'judgekit', String(outcome.stack)).toBe(
          true,
        );
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  test("the shipped JSON Schema is the loader's (npm run schema writes it)", () => {
    expect(JSON.parse(readFileSync(join(PACKAGE_FOLDER, 'judgekit.schema.json'), 'utf8'))).toEqual(
      problemJsonSchema(),
    );
  });
});

describe('the folder', () => {
  test('samples come from every statement and from samples/, each once', async () => {
    const problem = await open('', {
      'Statement.md':
        `\uFEFF# A\r\n\r\n${sample('1', '2')}~~~~text\n${sample('no', 'no')}~~~~\n\n\`\`\`input\n5\n\`\`\``.replaceAll(
          '\n',
          '\r\n',
        ),
      'statement.zh.md': sample('1', '2') + sample('1', '3'),
      'samples/1.in': '7\n',
      'samples/same.in': '1\r\n',
      'samples/same.out': '2',
    });
    expect(Object.keys(problem.statements)).toEqual(['en', 'zh']);
    expect(storedTexts(problem)).toEqual([
      'sample/1: 1\n -> 2\n',
      'sample/2: 5\n -> null',
      'sample/3: 1\n -> 3\n',
      'sample/1.in: 7\n -> null',
    ]);
  });

  test('fenced blocks are read as a Markdown library reads them', () => {
    const lines = fc.array(fc.constantFrom('1 2', '', '  x', '> y', '``', '<!--', '# z'), {
      minLength: 1,
      maxLength: 4,
    });
    const block = fc
      .tuple(
        fc.constantFrom('```', '````', '~~~'),
        fc.constantFrom('input', ' Output title=a', ''),
        lines,
        fc.constantFrom(['', ''], ['  ', '  '], ['> ', '> '], ['- ', '  '], ['1. ', '   ']),
      )
      .map(([fence, tag, body, [first, rest]]) =>
        [first + fence + tag, ...[...body, 'end', fence].map((line) => rest + line)].join('\n'),
      );
    const prose = fc.constantFrom(
      'Some ```input``` text',
      '<!--\n```input\nold\n```\n-->',
      '````text\n```input\n```\n````',
    );
    fc.assert(
      fc.property(fc.array(fc.oneof(block, prose)), (parts) => {
        const markdown = parts.join('\n\n# Next\n\n');
        const expected = [];
        marked.walkTokens(marked.lexer(markdown), ({ type, lang, text }) => {
          if (type === 'code') expected.push({ tag: lang.split(' ')[0].toLowerCase(), text: `${text}\n` });
        });
        expect(findFencedBlocks(markdown)).toMatchObject(expected);
      }),
      { seed: 1 },
    );
  });

  test.each([
    ['directly after an HTML tag', '<details>\n```input\n1\n```\n</details>', '1\n'],
    ['when indented by four spaces', 'A\n\n    ```input\n    1\n    ```', '1\n'],
    ['with a tab, in a quote', '> ```input\n> \t1\n> ```', '\t1\n'],
    ['with blank lines and spaces at its end', '```input\n1\t2 \n\n```', '1\t2 \n\n'],
  ])('a block is read %s', (_, markdown, text) => {
    expect(findFencedBlocks(markdown)).toMatchObject([{ tag: 'input', text }]);
  });

  test('an output block with no input is named', async () => {
    await expect(open('', { 'statement.md': '```output\n6\n```' })).rejects.toThrow(/statement.md, line 1: /);
  });

  test('stored cases join the group of their folder', async () => {
    const problem = await open('groups:\n  small: { score: 10 }', {
      'regressions/a.in': '',
      'tests/small/1.in': '',
      'tests/2.in': '',
      'scratch/3.in': '',
    });
    expect(casesOf(problem).map(({ name, group }) => [name, group])).toEqual([
      ['regressions/a', 'regressions'],
      ['tests/2', 'tests'],
      ['tests/small/1', 'small'],
    ]);
  });

  test('solutions are expected to do what their folder says', async () => {
    const { solutions, unsortedSolutions } = await open('', {
      'solutions/accepted/a.py': '# judgekit-groups: ties, big-n\r\n',
      'solutions/accepted/_shared.py': '',
      'solutions/accepted/shared.h': '',
      'solutions/Wrong-Answer/b/main.cpp': '/* judgekit-groups: ties */',
      'solutions/run_time_error/c.c': '',
      'solutions/acepted/d.py': '',
    });
    expect(
      solutions.map(({ name, extraGroups, expectations: [{ required }] }) => [name, extraGroups, required]),
    ).toEqual([
      ['accepted/a.py', ['ties', 'big-n'], []],
      ['Wrong-Answer/b', ['ties'], ['WA']],
      ['run_time_error/c.c', [], ['RE', 'MLE']],
    ]);
    expect(unsortedSolutions).toMatchObject([{ advice: 'Rename the folder acepted to accepted.' }]);
  });

  test('the folders to choose from include the one for partial solutions', async () => {
    const { unsortedSolutions } = await open('', { 'solutions/partially_accepted/a.py': '' });
    expect(unsortedSolutions).toMatchObject([
      { advice: expect.stringMatching(/folders: accepted, .*, partial\.$/) },
    ]);
  });

  test('a statement whose blocks give no sample is pointed out', async () => {
    const statement = { 'statement.md': '## Sample\n\n```\n1 2\n```\n' };
    const isNoticed = async (files) =>
      (await open('', files)).auditNotices?.join().includes('statement.md gives no sample');
    expect(await isNoticed(statement)).toBe(true);
    expect(await isNoticed({ ...statement, 'samples/1.in': '1 2\n' })).toBe(false);
    expect(await isNoticed({ 'statement.md': '# Sum\n' })).toBe(false);
  });
});

describe('choosing cases', () => {
  const select = async (options, yaml = WHOLE, seed = 's') =>
    selectCases(await open(yaml, { 'statement.md': sample('1\n1', '1') }), options, seed);
  const names = async (options) => (await select(options)).map(({ name }) => name);

  test('--count is shared in proportion, the remainder in file order, with samples on top', async () => {
    expect(await names({ count: 5 })).toEqual([
      'sample/1',
      'small/1',
      'small/2',
      'small/3',
      'small/4',
      '2/1',
    ]);
  });

  test('an opt-in group runs when it or its case is named', async () => {
    expect(await names({})).toHaveLength(31);
    expect(await names({ groups: ['extra'], count: 2 })).toEqual(['extra/1', 'extra/2']);
    expect(await names({ cases: ['extra/3', 'sm*/2?'] })).toEqual(['small/20', 'extra/3']);
  });

  test("a case's seed depends on the run's, its group and its index, and on no other group", async () => {
    const findSeed = async (yaml: string, seed: string) =>
      (await select({ cases: ['small/3'] }, yaml, seed))[0].origin.seed;
    const first = await findSeed(WHOLE, 's');
    expect(await findSeed(WHOLE.replace('groups:', 'groups:\n  added: {}'), 's')).toBe(first);
    expect(await findSeed(WHOLE, 't')).not.toBe(first);
  });

  test.each([
    [{ groups: ['smal'] }, 'Did you mean "small"?'],
    [{ cases: ['small/21'] }, 'No case matches "small/21"'],
    [{ count: 1_000_001 }, 'at most 1,000,000'],
    [{ groups: ['sample'], count: 3 }, '--count sets how many cases are generated'],
  ])('refuses %j', async (options, message) => {
    await expect(select(options)).rejects.toThrow(message);
  });

  test('generated cases need a reference', async () => {
    await expect(select({}, 'input: n:1..9')).rejects.toThrow('no reference');
  });
});
