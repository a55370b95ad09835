import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { withConstants } from '../../model/constants.ts';
import { readCompileFlags } from '../../problem/formats/judgekit/compile-flags.ts';
import { readExpectedResults } from '../../problem/formats/kattis/expected-results.ts';
import { splitCommand } from '../../problem/formats/kattis/generators/command.ts';
import { listRepeats } from '../../problem/formats/kattis/generators/count.ts';
import { readInfo } from '../../problem/formats/library-checker/info.ts';
import { makeParamsHeaders } from '../../problem/formats/library-checker/params.ts';
import { readOjScript } from '../../problem/formats/oj/script.ts';
import { openProblem } from '../../problem/open.ts';
import { PackageFolder } from '../../problem/package/folder.ts';
import { damaged, expectReadOrRefused } from '../support/damage.ts';
import { makeFolder } from '../support/folder.ts';
import { doublingRepository } from '../support/library-checker.ts';
import { casesOf, polygonXml, storedTexts } from '../support/packages.ts';

const SEEDED = { seed: 1, numRuns: 100 };
const lineEnd = fc.constantFrom('\n', '\r\n', '\r');

const BAPCTOOLS = {
  'problem.yaml': 'problem_format_version: 2025-09\nconstants: { most: 9 }\n',
  'generators/generators.yaml': `solution: /submissions/accepted/a.py
generators: { gen: [gen.py] }
data:
  sample: { data: [one: { in: "1", ans: "1" }] }
  secret:
    test_group.yaml: { input_validator_args: [big] }
    include: [one]
    data:
      - big: gen {{most}} {seed}
      - many: { generate: "gen.py {count}", count: 1..=3, retries: 2 }
      - hand: { copy: hand }
`,
  'generators/gen.py': '',
  'generators/hand.in': '1\n',
  'submissions/accepted/a.py': '',
};
const GRADED_POLYGON = {
  'problem.xml': polygonXml({
    tests: '<test method="manual"/>',
    files: `<resources><file path="main.py" for-types="python.*">
      <stages><stage name="compile"/></stages><assets><asset name="solution"/></assets></file></resources>`,
    assets: `<validators><validator><source path="val.py"/><testset>
      <input-path-pattern>tests/%02d</input-path-pattern><tests><test verdict="valid"/></tests>
      </testset></validator></validators>`,
  }),
  'tests/01': '',
  'main.py': '',
  'val.py': '',
};
const SUBTASKS = {
  'judgekit.yaml': `reference: sol.py
input: n:1..99
compileFlags: -O2 -DN=1
groups:
  small: { score: 40, count: 1, input: { n: 1..9 } }
  large: { score: 60, count: 1, shapes: varied }
solutions:
  part.py: { score: 40, groups: { large: WA } }
`,
  'sol.py': '',
  'solutions/part.py': '',
};

test.each<[string, Record<string, string>, string]>([
  ['generators/generators.yaml', BAPCTOOLS, '.'],
  ['info.toml', doublingRepository(), 'math/doubling'],
  ['hash.json', doublingRepository(), 'math/doubling'],
  ['problem.xml', GRADED_POLYGON, '.'],
  ['judgekit.yaml', SUBTASKS, '.'],
])('%s, damaged, is read or refused', async (name, files, place) => {
  const [folder, workFolder] = [join(makeFolder(files), place), makeFolder()];
  const whole = files[join(place, name)] as string;
  // Hardly any slip leaves hash.json valid.
  await expectReadOrRefused(fc.oneof(damaged(whole), fc.constant(whole)), async (text) => {
    writeFileSync(join(folder, name), text);
    const problem = await openProblem(folder, workFolder);
    const names = casesOf(problem).map((one) => one.name);
    expect(new Set(names).size).toBe(names.length);
    for (const limit of Object.values(problem.limits)) expect(limit ?? 1).toSatisfy(Number.isFinite);
  });
});

test('cases written in generators.yaml keep their order and their text, whatever ends its lines', async () => {
  const [folder, workFolder] = [makeFolder(BAPCTOOLS), makeFolder()];
  const line = fc.constantFrom('1 2', '007', '1e5', '0.10', '  x', '# y', 'a: b', 'null', '题');
  const text = fc.array(line, { minLength: 1, maxLength: 3 }).map((lines) => `${lines.join('\n')}\n`);

  const property = fc.asyncProperty(
    fc.array(text, { minLength: 1, maxLength: 12 }),
    lineEnd,
    async (texts, end) => {
      const listing = stringify({
        data: { secret: { data: texts.map((one) => ({ a: { in: one, ans: one } })) } },
      });
      writeFileSync(join(folder, 'generators/generators.yaml'), `\ufeff${listing.replaceAll('\n', end)}`);

      const nameCase = (index: number) =>
        `secret/${`${index + 1}`.padStart(`${texts.length}`.length, '0')}-a`;
      const expected = texts.map((one, index) => `${nameCase(index)}: ${one} -> ${one}`);
      expect(storedTexts(await openProblem(folder, workFolder))).toEqual(expected);
    },
  );
  await fc.assert(property, { ...SEEDED, numRuns: 30 });
});

test("a generator's command gives back the words that were quoted into it", () => {
  const word = fc.string({ unit: fc.constantFrom(...'a1-$#{}\\\'" \t题') });
  const quotings = [
    (text: string) => `'${text.replaceAll("'", `'"'"'`)}'`,
    (text: string) => `"${text.replace(/["\\]/g, '\\$&')}"`,
    (text: string) => text.replace(/[\\'" \t]/g, '\\$&') || "''",
  ];
  const property = fc.property(fc.array(fc.tuple(word, fc.constantFrom(...quotings))), (words) => {
    const command = words.map(([text, quote]) => quote(text)).join(' ');
    expect(splitCommand(command)).toEqual(words.map(([text]) => text));
  });
  fc.assert(property, SEEDED);
});

test('a range of counts is the list of its values, each with a name of its own', () => {
  const property = fc.property(fc.bigInt(-200n, 10n ** 18n), fc.nat(99), (first, more) => {
    const values = Array.from({ length: more + 1 }, (_, index) => first + BigInt(index));
    const repeats = listRepeats(`${first}..=${values.at(-1)}`) ?? [];
    expect(repeats.map(({ value }) => value)).toEqual(values);
    expect(repeats.map(({ suffix }) => BigInt(suffix.slice(1)))).toEqual(values);
    expect(listRepeats(values.map(String))).toEqual(repeats);
  });
  fc.assert(property, SEEDED);
});

test('constants are filled in once, and every other byte stays', () => {
  const constants = { most: '1e9', 'a.b': '$&', word: '题', inner: '{{most}}' };
  const known = fc.constantFrom(...Object.entries(constants)).map(([name, value]) => [`{{${name}}}`, value]);
  const unknown = fc
    .constantFrom('{{other}}', '{{toString}}', '{{ most }}', '{most}', '\r\n')
    .map((one) => [one, one]);
  const bytes = fc.uint8Array({ min: 0x80 }).map((one) => [one, one]);

  const property = fc.property(fc.array(fc.oneof(known, unknown, bytes)), (parts) => {
    const joinSide = (side: number) => Buffer.concat(parts.map((part) => Buffer.from(part[side] as string)));
    expect(withConstants(joinSide(0), constants)).toEqual(joinSide(1));
  });
  fc.assert(property, SEEDED);
});

test("info.toml's parameters reach params.h with every digit", () => {
  const folder = makeFolder();
  const path = join(folder, 'info.toml');
  const real = fc.double({ noNaN: true, noDefaultInfinity: true, min: 1e-300 });

  const property = fc.property(
    fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n),
    real,
    lineEnd,
    (whole, float, end) => {
      const lines = [
        'timelimit = 1',
        'tests = []',
        '[params]',
        `N = ${whole}`,
        `X = ${float.toExponential()}`,
      ];
      writeFileSync(path, lines.join(end));
      const header = makeParamsHeaders(new PackageFolder(folder, []), readInfo(path))['params.h'] ?? '';
      const [, digits, decimal] = /^#define N \(long long\)(.*)\n#define X (.*e.*)\n$/.exec(header) ?? [];
      expect([digits, Number(decimal)]).toEqual([`${whole}`, float]);
    },
  );
  fc.assert(property, SEEDED);
});

test('@EXPECTED_RESULTS@ is read in any comment and letter case, up to the end of its line', () => {
  const path = join(makeFolder(), 'a.cpp');
  const verdicts = { CORRECT: 'AC', wrong_answer: 'WA', TimeLimit: 'TLE', 'OUTPUT-LIMIT': 'OLE' };
  const property = fc.property(
    fc.shuffledSubarray(Object.entries(verdicts), { minLength: 1 }),
    fc.constantFrom(['// ', ''], ['/* ', ' */'], ['\ufeff# 注释 ', ' ']),
    fc.constantFrom(',', ', ', ' , '),
    lineEnd,
    (stated, [opening, closing], comma, end) => {
      const list = stated.map(([name]) => name).join(comma);
      writeFileSync(path, `${opening}@EXPECTED_RESULTS@: ${list}${closing}${end}, RUN-ERROR`);
      const expected = { verdicts: stated.map(([, verdict]) => verdict), unknownNames: [] };
      expect(readExpectedResults('other', [path])).toEqual(expected);
    },
  );
  fc.assert(property, SEEDED);
});

test('compile flags, damaged, are refused or mean the same when read again', async () => {
  const folder = makeFolder({ 'lib/a.h': '' });
  await expectReadOrRefused(damaged('-O2 -std=c++17 -D N=1 -I lib -lm -Wl,--stack=9'), (text) => {
    const words = readCompileFlags(text, folder, []);
    const quoted = words.map((word) => `'${word.replaceAll("'", `'"'"'`)}'`);
    expect(readCompileFlags(quoted.join(' '), folder, [])).toEqual(words);
  });
});

test("an export's script for oj, damaged, gives limits that are numbers, or none", () => {
  const folder = makeFolder();
  const whole = 'exec oj test -d test --tle 1.5 --mle 263 --compare-mode exact-match "$@"\n';
  const limits = fc.sample(damaged(whole), { ...SEEDED, numRuns: 500 }).flatMap((text) => {
    writeFileSync(join(folder, 'oj-test.sh'), text);
    return Object.values(readOjScript(folder)?.limits ?? {});
  });
  expect(limits).toEqual(expect.arrayContaining([1500, 256 * 2 ** 20]));
  expect(limits.filter((limit) => !Number.isFinite(limit))).toEqual([]);
});
