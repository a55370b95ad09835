import { UserError } from '../../../model/error.ts';
import type { Expectation } from '../../../model/problem.ts';
import type { Verdict } from '../../../model/result.ts';
import { suggestWord } from '../../../model/suggest.ts';
import type { ProblemFile } from './problem-file.ts';

/** What the key `solutions` says of one solution. */
export interface Claims {
  /** Under solutions/, with `/` between folders. */
  readonly path: string;
  /** Where the problem file names it. */
  readonly place: string;
  readonly expectations: readonly Expectation[];
}

export const ANY_VERDICT: readonly Verdict[] = ['AC', 'WA', 'TLE', 'MLE', 'OLE', 'RE'];

function claimVerdict(group: string, stated: readonly Verdict[]): Expectation {
  // As in the folder run_time_error: a program that runs out of memory often just crashes.
  const verdicts = stated.includes('RE') ? [...stated, 'MLE' as const] : stated;
  return {
    cases: group,
    permitted: [...new Set<Verdict>(['AC', ...verdicts])],
    required: verdicts.includes('AC') ? [] : [...new Set(verdicts)],
    isSubtaskClaim: true,
  };
}

function claimScore(score: number): Expectation {
  return {
    cases: null,
    permitted: ANY_VERDICT,
    required: [],
    score: { min: score, max: score },
    isSubtaskClaim: true,
  };
}

export function readClaims(
  { settings, describePlace }: ProblemFile,
  groupNames: readonly string[],
  hasScores: boolean,
): Claims[] {
  return Object.entries(settings.solutions ?? {}).map(([key, { score, groups = {} }]): Claims => {
    const place = describePlace(['solutions', key]);
    if (score === undefined && Object.keys(groups).length === 0)
      throw new UserError(`${place} states nothing.`, 'Give it a "score", or verdicts under "groups".');
    if (score !== undefined && !hasScores)
      throw new UserError(
        `${place} states a score, and no group has one.`,
        'Give the groups a "score" each.',
      );

    const unknown = Object.keys(groups).find((name) => !groupNames.includes(name));
    if (unknown !== undefined)
      throw new UserError(
        `${describePlace(['solutions', key, 'groups', unknown])} is not a group of the problem.`,
        suggestWord(unknown, groupNames),
      );

    return {
      path: key.replaceAll('\\', '/').replace(/^\.\/|\/$/g, ''),
      place,
      expectations: [
        ...Object.entries(groups).map(([group, stated]) => claimVerdict(group, [stated].flat())),
        ...(score === undefined ? [] : [claimScore(score)]),
      ],
    };
  });
}
