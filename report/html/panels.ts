import { type CaseResult, findDecidingCase, isFailure, type SolutionResult } from '../../model/result.ts';
import { type Markup, markup } from '../markup.ts';
import { firstLine } from '../summary.ts';
import { badge, textBlock } from './blocks.ts';
import { failureBody } from './failure.ts';
import { summarizeFault } from './lead.ts';
import { findSharedFolder } from './names.ts';
import { failureId, WHOLE_SOLUTION } from './page-data.ts';
import { isAsExpected, pickTone } from './verdicts.ts';

/** A solution's deciding failure is always shown in full. The others are while the panels are below these sizes. */
const CHARACTERS_FOR = { deciding: Number.MAX_SAFE_INTEGER, firstInGroup: 8e6, other: 2e6 } as const;

interface Candidate {
  readonly position: number;
  /** Null for a fault of the whole solution. */
  readonly result: CaseResult | null;
  readonly roomCharacters: number;
  /** Its place among its solution's candidates of the same kind. */
  readonly turn: number;
}

function hasEvidence({ verdict, detail, diagnosis, subtest }: CaseResult): boolean {
  return verdict !== 'AC' && (detail ?? diagnosis ?? subtest) !== undefined;
}

function listCandidates({ cases, message }: SolutionResult, position: number): Candidate[] {
  const shown = cases.filter(hasEvidence);
  const deciding = findDecidingCase(shown) ?? shown[0];
  const failedGroups = new Set<string>();
  const turns = { deciding: 0, firstInGroup: 0, other: 0 };
  const candidates = shown.map((result): Candidate => {
    const isFirstInGroup = isFailure(result) && !failedGroups.has(result.group);
    if (isFirstInGroup) failedGroups.add(result.group);
    const kind = result === deciding ? 'deciding' : isFirstInGroup ? 'firstInGroup' : 'other';
    return { position, result, roomCharacters: CHARACTERS_FOR[kind], turn: turns[kind]++ };
  });

  const fault = { position, result: null, roomCharacters: CHARACTERS_FOR.deciding, turn: 0 };
  return message === undefined ? candidates : [fault, ...candidates];
}

function panel(
  solutions: readonly SolutionResult[],
  candidate: Candidate,
  folder: string,
  isOpen: boolean,
): Markup {
  const { position, result } = candidate;
  const solution = solutions[position] as SolutionResult;
  const name = solution.name.slice(folder.length);
  const { verdict } = result ?? solution;
  const [title, reason, body] =
    result === null
      ? [
          name,
          summarizeFault(solution),
          textBlock(verdict === 'CE' ? 'Compiler' : 'Cause', solution.message ?? ''),
        ]
      : [
          solutions.length > 1 ? `${name} · ${result.name}` : result.name,
          firstLine(result.message),
          failureBody(result, result.detail),
        ];

  const tone = pickTone(verdict, isAsExpected(solution));
  return markup`<details class="card" id="${failureId(position, result?.index ?? WHOLE_SOLUTION)}"${isOpen && ' open'}><summary>${badge(tone, verdict)} <b>${title}</b> <span>${reason}</span></summary>
<div class="body">${body}</div></details>`;
}

/** The failures that are shown in full. Solutions take turns, so that one does not use up the room. */
export function failurePanels(solutions: readonly SolutionResult[]): Markup[] {
  const folder = findSharedFolder(solutions);
  const candidates = solutions
    .flatMap(listCandidates)
    .sort((left, right) => right.roomCharacters - left.roomCharacters || left.turn - right.turn);

  const panels: Markup[] = [];
  let characterCount = 0;
  for (const candidate of candidates) {
    if (characterCount >= candidate.roomCharacters) break;
    const rendered = panel(solutions, candidate, folder, panels.length === 0);
    panels.push(rendered);
    characterCount += rendered.source.length;
  }
  return panels;
}
