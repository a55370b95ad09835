import { existsSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import type { Content } from '../../model/content.ts';
import { UserError } from '../../model/error.ts';
import type { JobControl } from '../../model/event.ts';
import type { JudgeOptions } from '../../model/options.ts';
import { SAMPLE_GROUP, type TestCase } from '../../model/problem.ts';
import { selectCases } from '../../testdata/select.ts';
import { withProblem } from '../job.ts';
import { eachCase } from './each-case.ts';
import { OutputFolder } from './output-folder.ts';

export interface GenResult {
  readonly problem: string;
  readonly seed: string;
  /** The names of the files written, without `.in` or `.out`. */
  readonly names: readonly string[];
}

function flatName({ name }: TestCase): string {
  return name.replaceAll('/', '-');
}

async function casesToWrite(
  { problem, options, seed }: ProblemJudge,
  outFolder: string,
): Promise<TestCase[]> {
  const realFolder = existsSync(outFolder) ? realpathSync.native(outFolder) : null;
  const wantsSamples = options.groups?.includes(SAMPLE_GROUP) || Boolean(options.cases?.length);
  // What an earlier run wrote into the problem's own tests/ would otherwise be copied again on every run.
  const isThere = ({ origin }: TestCase): boolean =>
    realFolder !== null &&
    origin.kind === 'stored' &&
    origin.input.kind === 'file' &&
    dirname(origin.input.path) === realFolder;

  const cases = (await selectCases(problem, options, seed)).filter(
    (testCase) => (wantsSamples || testCase.group !== SAMPLE_GROUP) && !isThere(testCase),
  );
  if (cases.length === 0)
    throw new UserError(
      `${problem.name} has no cases to write there.`,
      'Samples are written only with --group sample.',
    );

  const byFileName = new Map<string, string>();
  for (const testCase of cases) {
    const rival = byFileName.get(flatName(testCase).toLowerCase());
    if (rival !== undefined)
      throw new UserError(
        `The cases ${rival} and ${testCase.name} would get the same file name.`,
        'Rename one of them.',
      );
    byFileName.set(flatName(testCase).toLowerCase(), testCase.name);
  }
  return cases;
}

/** Writes the chosen cases as `GROUP-INDEX.in` and `.out`. If any file is in the way, none is written. */
export function runGen(options: JudgeOptions, outFolder: string, control: JobControl): Promise<GenResult> {
  return withProblem({ options, control, skipsTimeLimit: true }, async (judge): Promise<GenResult> => {
    const cases = await casesToWrite(judge, outFolder);
    const output = new OutputFolder(outFolder, judge.machine.cache);
    const contested = cases.filter((testCase) =>
      ['in', 'out'].some((extension) => output.holds(`${flatName(testCase)}.${extension}`)),
    );
    const eachFile = (
      some: readonly TestCase[],
      use: (name: string, content: Content) => unknown,
    ): Promise<void> =>
      eachCase(judge, some, (testCase, { input, answer }): void => {
        use(`${flatName(testCase)}.in`, input);
        use(`${flatName(testCase)}.out`, answer);
      });
    await eachFile(contested, (name, content) => output.vet(name, content));
    try {
      await eachFile(cases, (name, content) => output.write(name, content));
    } finally {
      output.saveRecord();
    }
    return { problem: judge.problem.name, seed: judge.seed, names: cases.map(flatName) };
  });
}
