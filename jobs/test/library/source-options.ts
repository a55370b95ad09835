import { dirname, join, relative } from 'node:path';
import { quote } from 'shlex';
import { UserError } from '../../../model/error.ts';
import { MEBIBYTE } from '../../../model/limits.ts';
import type { TestOptions } from '../../../model/options.ts';
import type { FoundProblem } from '../../../problem/find-problems.ts';
import { openProblem } from '../../../problem/open.ts';
import { findRepository } from '../../../problem/package/folder.ts';
import { listJudgePrograms } from '../../../testdata/case-judging.ts';
import { findValues, isNativeSource } from './marks.ts';
import type { MarkedSource } from './plan.ts';

const DECIMAL = /^(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

function readNumberMark({ name, marks }: MarkedSource, key: string): string | undefined {
  const [value, ...others] = findValues(marks, key);
  if (value === undefined || (others.length === 0 && DECIMAL.test(value) && Number(value) > 0)) return value;
  throw new UserError(
    `${name}: ${key} cannot be "${[value, ...others].join('" and "')}".`,
    'Write one number above 0.',
  );
}

/**
 * The library's root is given with -I. With --allow-read, an edit anywhere below it would run every source again, and
 * not only those that include the edited header.
 */
function addIncludeFlags({ source }: MarkedSource, compileFlags: string | undefined): string | undefined {
  if (source.kind !== 'path' || !isNativeSource(source)) return compileFlags;

  const root = findRepository(dirname(source.path)) ?? '.';
  const folders = new Set(['.', relative('.', root) || '.']);
  return [compileFlags ?? [], [...folders].map((folder) => quote(`-I${folder}`))].flat().join(' ');
}

/** A problem's own checker wins over `ERROR`, and so does the user's comparison. */
async function chooseComparison(
  source: MarkedSource,
  options: TestOptions,
  workFolder: string,
): Promise<TestOptions['compare']> {
  if (options.compare !== undefined || findValues(source.marks, 'ERROR').length === 0) return options.compare;

  const { judging } = await openProblem(options.problem, workFolder, { options });
  if (listJudgePrograms(judging).length > 0) return undefined;

  if (source.marks.some(({ key, isConditional }) => key === 'ERROR' && isConditional)) {
    throw new UserError(
      `${source.name} defines ERROR under an #if, so it is not clear what error is allowed.`,
      'Define it outside the #if, or write the comment "competitive-verifier: ERROR NUMBER".',
    );
  }
  const error = readNumberMark(source, 'ERROR');
  return { tolerance: { absolute: error, relative: error } };
}

/** The options of a run that judges just this source on its problem. */
export async function chooseSourceOptions(
  given: TestOptions,
  source: MarkedSource,
  { relativePath }: FoundProblem,
  workFolder: string,
): Promise<TestOptions> {
  const scaleMark = (key: string, factor: number): number | undefined => {
    const value = readNumberMark(source, key);
    return value === undefined ? undefined : Math.ceil(Number(value) * factor);
  };
  const { cpuMs = scaleMark('TLE', 1000), memoryBytes = scaleMark('MLE', MEBIBYTE) } = given.limits ?? {};
  // With no folder in it, a name could be taken for that of a built-in problem.
  const problem = join(given.problem ?? '', relativePath).replace(/^[^/\\]+$/, './$&');

  const options: TestOptions = {
    ...given,
    problem,
    solutions: [source.name],
    shard: undefined,
    isAttended: false,
    limits: { ...given.limits, cpuMs, memoryBytes },
    compileFlags: addIncludeFlags(source, given.compileFlags),
  };
  return { ...options, compare: await chooseComparison(source, options, workFolder) };
}
