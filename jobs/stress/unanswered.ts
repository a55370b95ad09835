import type { ProblemJudge } from '../../judge/problem-judge.ts';
import type { Solution } from '../../judge/solution.ts';
import type { Family } from '../../model/language.ts';
import type { StressOptions } from '../../model/options.ts';
import type { HuntRequest } from '../../search/request.ts';
import { needsReference } from '../../testdata/solve.ts';

/** Nobody expects a search for undefined behaviour in these, so its absence needs no notice. */
const SAFE_FAMILIES: readonly (Family | undefined)[] = ['python', 'java', 'kotlin', 'go', 'node'];

export function lacksReference({ tools }: ProblemJudge): boolean {
  return tools.reference === null && needsReference(tools);
}

/** The reason why a solution has no checked build, or null once all of them are made. */
async function buildWithChecks({ emit }: ProblemJudge, solution: Solution): Promise<string | null> {
  const builds = await solution.openCheckedBuilds();
  if (builds === null) return 'Only C, C++ and Rust sources have a checked build.';

  // Small and large inputs get different builds, and neither may take its time from the search.
  const text = `Compiling ${solution.program.name} with checks`;
  emit({ type: 'activity', text });
  const built = await Promise.all(builds.listDepths(0).map(builds.build));
  emit({ type: 'activity-ended', text });
  return built.find((build) => build.kind !== 'built')?.reason ?? null;
}

/** Has a solution judged on its checked build too, or says why it cannot be. */
async function startChecks(judge: ProblemJudge, solution: Solution): Promise<void> {
  if (SAFE_FAMILIES.includes(solution.program.language?.family)) return;

  const reason = await buildWithChecks(judge, solution);
  if (reason === null) await judge.startDebugging(solution);
  else judge.notices.push(`Undefined behaviour was not looked for. ${reason}`);
}

/** A second copy of the solution, so that the checks slow down none of the runs that have an answer. */
async function copyWithChecks(judge: ProblemJudge, solution: Solution): Promise<Solution> {
  const copy = await judge.buildSolution(solution.source);
  solution.refuseEdited();
  if (copy.kind !== 'built') return solution;

  await startChecks(judge, copy);
  return copy;
}

/** How a hunt treats inputs that have no answer. They are judged on the checked build, as little else shows a fault. */
export async function planUnanswered(
  judge: ProblemJudge,
  { debug }: StressOptions,
  solution: Solution,
): Promise<Pick<HuntRequest, 'lacksReference' | 'openUnanswered'>> {
  if (lacksReference(judge)) {
    if (debug === undefined) await startChecks(judge, solution);
    return { lacksReference: true };
  }

  let opened = debug === undefined ? undefined : Promise.resolve(solution);
  return {
    openUnanswered: (): Promise<Solution> => {
      opened ??= copyWithChecks(judge, solution);
      return opened;
    },
  };
}
