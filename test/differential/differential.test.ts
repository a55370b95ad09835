import { join, parse } from 'node:path';
import { expect } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekitJson } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';
import { CASES, type Programs } from './cases.ts';
import { judgePlainly } from './plain.ts';
import { TOOLCHAINS } from './toolchains.ts';

/** Each program gets a folder of its own. */
function locate(name: string, fileName = name) {
  return join(parse(name).name, fileName);
}

function writePrograms({ sound, broken }: Programs) {
  const files = Object.entries({ ...sound, ...broken }).flatMap(([name, given]) => {
    const own = typeof given === 'string' || given instanceof Uint8Array ? { [name]: given } : given;
    return Object.entries(own).map(([fileName, content]) => [locate(name, fileName), content]);
  });
  return makeFolder(Object.fromEntries(files));
}

function repeat<Item>(items: Item[], count: number) {
  return Array.from({ length: count }, (_, index) => items[index % items.length]);
}

function writeCases(count: number) {
  const files = repeat(CASES, count).flatMap(({ input, answer }, index) => [
    [`${index + 1}.in`, input],
    [`${index + 1}.out`, `${answer}\n`],
  ]);
  return makeFolder(Object.fromEntries(files));
}

for (const { language, tool, programs, build, fastStartCaseCount } of TOOLCHAINS) {
  testWith(tool)(
    `${language} programs get the verdicts of their plain toolchain`,
    { timeout: 600_000 },
    async () => {
      const names = Object.keys({ ...programs.sound, ...programs.broken });
      const caseCount = fastStartCaseCount ?? CASES.length;
      const plainFolder = writePrograms(programs);
      const commands = build(names.map((name) => join(plainFolder, locate(name))));
      const plain = Object.fromEntries(
        commands.map((command, index) => [
          names[index],
          command === null ? 'CE' : repeat(judgePlainly(command), caseCount).join(' '),
        ]),
      );

      // A program that is not what it claims to be would agree with judgekit and show nothing.
      expect(names.filter((name) => /^(AC ?)+$/.test(plain[name]))).toEqual(Object.keys(programs.sound));

      const cwd = writePrograms(programs);
      const args = [
        'test',
        ...names.map((name) => locate(name)),
        '-p',
        writeCases(caseCount),
        '--language',
        language,
      ];
      for (const flags of fastStartCaseCount === undefined ? [[]] : [[], ['--cold']]) {
        // On one slot, each case follows another in the same scratch folder and from the same resident process.
        const { report } = await judgekitJson([...args, '-j', '1', ...flags], { cwd });
        expect(report.error).toBeUndefined();
        const judged = report.solutions.map(({ verdict, cases }, index) => [
          names[index],
          cases.map((result) => result.verdict).join(' ') || verdict,
        ]);
        expect(Object.fromEntries(judged), flags.join()).toEqual(plain);

        const isFastExpected =
          fastStartCaseCount !== undefined && flags.length === 0 && process.platform === 'linux';
        if (isFastExpected && programs.neverFast) {
          // A fast start that goes wrong is given up, so the verdicts alone would not show it.
          const plainOnly = Object.keys(programs.sound).filter(
            (_, index) => !report.solutions[index].cases.some(({ warm }) => warm),
          );
          expect(plainOnly).toEqual(programs.neverFast);
        }

        const wasFast = report.solutions.some(({ cases }) => cases.some(({ warm }) => warm));
        expect(wasFast).toBe(isFastExpected);
        const results = report.solutions.flatMap(({ cases }) => cases);
        expect(results.filter(({ warm, verdict }) => warm && verdict !== 'AC')).toEqual([]);
      }
    },
  );
}
