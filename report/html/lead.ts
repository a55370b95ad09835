import { basename } from 'node:path';
import { findDecidingCase, isFailure, type SolutionResult } from '../../model/result.ts';
import { type Markup, markup } from '../markup.ts';
import { clip, firstLine } from '../summary.ts';
import { causeBlock } from './failure.ts';
import { findSharedFolder } from './names.ts';
import { failureId, WHOLE_SOLUTION } from './page-data.ts';
import { VERDICT_NAMES } from './verdicts.ts';

const MESSAGE_CHARACTERS = 400;

/** A compiler's first line often names only the function that the error is in. */
export function summarizeFault({ name, message = '', verdict }: SolutionResult): string {
  if (verdict !== 'CE') return firstLine(message);

  const line = /^.*\berror\b(?!\.).*$/im.exec(message)?.[0] ?? firstLine(message);
  return line.trim().replace(name, () => basename(name));
}

/** Why the first solution that failed did so. It stands right below the verdict, on the first screen of a phone. */
export function leadSection(solutions: readonly SolutionResult[]): Markup {
  const position = solutions.findIndex(isFailure);
  const solution = solutions[position];
  if (solution === undefined) return markup``;

  const result = solution.message === undefined ? findDecidingCase(solution.cases) : undefined;
  const verdict = result?.verdict ?? solution.verdict;
  const who = solutions.length > 1 && `${solution.name.slice(findSharedFolder(solutions).length)}: `;
  const message = clip(result?.message ?? summarizeFault(solution), MESSAGE_CHARACTERS);
  return markup`<div id="lead" class="card ${verdict}"><p class="title"><b>${who}${VERDICT_NAMES[verdict]}${result && ` on ${result.name}`}</b></p>
<p class="reason">${message}</p>${result?.diagnosis && causeBlock(result)}
<a href="#${failureId(position, result?.index ?? WHOLE_SOLUTION)}">See this failure</a></div>`;
}
