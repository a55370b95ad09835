import { textContent } from '../../model/content.ts';
import type { Expectation } from '../../model/problem.ts';
import { isAccepted } from '../../model/problem.ts';
import type { Finding } from '../../model/report.ts';
import type { CaseResult } from '../../model/result.ts';
import { type FindingParts, finding, findSourceFile } from './audit.ts';
import type { Breach } from './expectations.ts';
import type { JudgedSolution } from './solutions.ts';

const SHOWN_MESSAGE_CHARACTERS = 2000;

export function findWholeInput({ detail }: CaseResult): FindingParts['input'] {
  return detail?.input?.isWhole ? textContent(detail.input.text) : undefined;
}

export function survivalCause(name: string, { cases, required }: Expectation): string {
  return `${name} survives: it is expected to get ${required.join(' or ')}, and gets that on no case${cases === null ? '' : ` that matches ${cases}`}.`;
}

/** Where the solution has no verdicts to hold to its expectations: it was not built, or a checker failed. Else null. */
export function unjudgedFindings({ known, result }: JudgedSolution): Finding[] | null {
  const { name, source, expectations } = known;
  const message = result.message?.trimEnd().slice(0, SHOWN_MESSAGE_CHARACTERS);
  if (result.verdict === 'CE') {
    if (expectations.some(({ required, overall = required }) => overall.includes('CE'))) return [];
    return [
      finding('solution-verdict', {
        cause: `${name} does not compile:\n${message}`,
        change: 'Mend it, or remove it.',
        path: findSourceFile(source),
      }),
    ];
  }

  if (result.verdict !== 'JE') return null;
  const failed = result.cases.find(({ verdict }) => verdict === 'JE');
  // The grader failed. The words name no solution, so that one fault makes one finding.
  if (failed === undefined && result.cases.length > 0)
    return [{ check: 'broken-program', severity: 'error', message: message ?? '' }];
  if (failed === undefined)
    return [
      finding('broken-program', {
        cause: `${name} could not be built.`,
        change: message ?? '',
        path: findSourceFile(source),
      }),
    ];

  return [
    finding('broken-program', {
      cause: `${name} could not be judged on ${failed.name}. ${failed.message}`,
      change:
        'Mend the checker or the interactor; if it found a better answer than the stored one, mend the reference.',
      input: findWholeInput(failed),
    }),
  ];
}

/** Whether a checker failed on the same case, in the same words, for both solutions. */
export function hasSameFault(left: JudgedSolution, right: JudgedSolution): boolean {
  const [one, other] = [left, right].map(({ result }) =>
    result.cases.find(({ verdict }) => verdict === 'JE'),
  );
  return one !== undefined && one.name === other?.name && one.message === other.message;
}

/** Only judgekit's comparison says where an output differs, so a difference shows that no checker decided. */
function adviseOnAccepted({ difference }: CaseResult): string {
  return difference
    ? 'Mend the solution. If it is right, mend the answer, or add a checker if several outputs are right.'
    : 'Mend the solution; if it is right, mend the answer or the limits.';
}

export function breachFinding({ known }: JudgedSolution, breach: Breach): Finding {
  const { name } = known;
  const path = findSourceFile(known.source);
  switch (breach.kind) {
    case 'forbidden': {
      const { result, expectation } = breach;
      const advice = isAccepted(known)
        ? adviseOnAccepted(result)
        : 'Move it to the folder of the verdict that it gets, or mend it.';
      return finding('solution-verdict', {
        cause:
          `${name} gets ${result.verdict} on ${result.name}, where only ${expectation.permitted.join(' or ')} is expected.\n${result.message}`.trimEnd(),
        change: result.detail === undefined ? advice : `${advice}\nRun it again: ${result.detail.replay}`,
        path,
        input: findWholeInput(result),
      });
    }
    case 'survived':
      return finding('solution-verdict', {
        cause: survivalCause(name, breach.expectation),
        change: 'Add a case that catches it, or move it to the folder of the verdict that it deserves.',
        path,
      });
    case 'other':
    case 'doubt':
      return {
        ...finding('solution-verdict', {
          cause: `${name} ${breach.cause}`,
          change: 'Mend the solution, the cases, or what is expected of it.',
          path,
        }),
        severity: breach.kind === 'doubt' ? 'warning' : 'error',
      };
  }
}
