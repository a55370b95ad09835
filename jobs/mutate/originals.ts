import { resolve } from 'node:path';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import { Solution } from '../../judge/solution.ts';
import { keepUserError, UserError } from '../../model/error.ts';
import { isFolder } from '../../model/file-system.ts';
import { isAccepted } from '../../model/problem.ts';
import type { BuildResult, ProgramSource } from '../../model/program.ts';
import type { SourceMutant } from '../../mutation/change.ts';
import { canMutate, listMutants } from '../../mutation/find.ts';
import { MutantPrograms } from '../../mutation/programs.ts';
import { findReader } from '../../problem/formats/recognize.ts';
import { nameSource } from '../../testdata/programs.ts';

/** A right solution, with its mutants. */
export class Original {
  readonly name: string;
  readonly programs: MutantPrograms;
  /** False once the program that holds all its mutants has acted unlike it. Each is then built alone. */
  mayShare = true;
  /** Its quickest plain run, which is about what it needs in order to start. */
  startMs = Number.POSITIVE_INFINITY;

  constructor(
    judge: ProblemJudge,
    readonly solution: Solution,
    readonly mutants: readonly SourceMutant[],
  ) {
    const { compileFlags, language } = judge.options;
    const settings = { compileFlags, language, memoryBytes: judge.limits.memoryBytes };
    this.name = nameSource(solution.source);
    this.programs = new MutantPrograms(solution.source, mutants, (source) =>
      judge.programs.buildSolution(source, settings),
    );
  }

  /** Readies a build of a changed copy for judging. */
  adopt(built: Extract<BuildResult, { kind: 'built' }>): Solution {
    const { source, buildVariant, refuseEdited } = this.solution;
    return new Solution(source, built, buildVariant, refuseEdited);
  }
}

/** A folder may be a solution. A problem's folder would be built from whatever source it has, such as its checker. */
export function refuseProblemFolder(path: string): void {
  if (!isFolder(path) || findReader(path) === undefined) return;
  throw new UserError(`${path} is a problem, not a solution.`, 'To name a problem, put -p before it.');
}

/** The solutions that are taken to be right: those named, and the problem's accepted ones. */
export function listRightSources({ problem }: ProblemJudge, paths: readonly string[]): ProgramSource[] {
  const accepted = problem.solutions.filter(isAccepted).map(({ source }) => source);
  const named = paths.map((path): ProgramSource => {
    const source = { kind: 'path', path: resolve(path) } as const;
    // A package may say more about one of its own solutions, such as its language.
    return accepted.find((known) => nameSource(known) === nameSource(source)) ?? source;
  });
  return [...new Set([...named, ...accepted])];
}

/** The named solutions, or else the accepted ones, or else the reference. */
export async function buildOriginals(judge: ProblemJudge, paths: readonly string[]): Promise<Original[]> {
  const { problem, notices } = judge;
  const right = listRightSources(judge, paths);
  const chosen = paths.length > 0 ? right.slice(0, paths.length) : right;
  const sources = chosen.length === 0 && problem.reference !== null ? [problem.reference] : chosen;
  const builds = await Promise.all(sources.map((source) => judge.buildSolution(source).catch(keepUserError)));

  const originals: Original[] = [];
  for (const [index, build] of builds.entries()) {
    const name = nameSource(sources[index] as ProgramSource);
    if (build instanceof UserError) {
      if (paths.length > 0) throw build;
      notices.push(`${name} was not mutated: ${build.message.split('\n')[0]}`);
    } else if (build.kind !== 'built') {
      throw new UserError(
        `${name} does not compile:\n${build.message.trimEnd()}`,
        'Mend it, or name the solutions to mutate.',
      );
    } else if (canMutate(build.program)) {
      originals.push(new Original(judge, build, await listMutants(build.source, build.program)));
    } else notices.push(`${name} was not mutated, as it is no source in C, C++, Java or Python.`);
  }

  if (originals.some(({ mutants }) => mutants.length > 0)) return originals;
  if (originals.length > 0)
    throw new UserError(
      `${originals.map(({ name }) => name).join(', ')}: no place was found for a mistake, so nothing measures the tests.`,
      'Name a right solution that has conditions or arithmetic of its own.',
    );
  throw new UserError(
    [`${problem.name} has no accepted solution that can be mutated.`, ...notices].join('\n'),
    'Name a right solution in C, C++, Java or Python: judgekit mutate sol.cpp.',
  );
}
