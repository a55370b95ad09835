import { hashContent } from '../../cache/hash.ts';
import type { Slot } from '../../execution/launcher.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import { type Content, contentSizeBytes, readContentText } from '../../model/content.ts';
import { SAMPLE_GROUP, type TestCase } from '../../model/problem.ts';
import type { Finding } from '../../model/report.ts';
import { listSubtasks, type Scoring } from '../../model/scoring.ts';
import { resolveJudging } from '../../testdata/case-judging.ts';
import { matchNeededCases } from '../subtask-cases.ts';
import { finding } from './audit.ts';
import type { InspectedCase } from './cases.ts';
import { isFullyAccepted } from './checker.ts';

/** Nobody guesses a longer output. */
const LARGEST_CONSTANT_BYTES = 1024;
/** A checker may accept one case's answer on the others, so a few are tried. */
const MOST_CONSTANTS = 3;
const SHOWN_CHARACTERS = 40;

async function passesCase(
  judge: ProblemJudge,
  slot: Slot,
  testCase: TestCase,
  output: Content,
): Promise<boolean> {
  const data = await judge.testData.loadCase(slot, testCase);
  const judging = resolveJudging(judge.problem, testCase.settings);
  const { check } = await judge.outputChecker.check(slot, judging, data, output);
  if (check.kind !== 'accepted' || check.points === undefined) return isFullyAccepted(check);

  const own = (await judge.outputChecker.check(slot, judging, data, data.answer)).check;
  return own.kind === 'accepted' && isFullyAccepted(check, own.points);
}

/** The shortest answers. Whether they are outputs at all, or only notes to the checker, shows when they are tried. */
async function listConstants(
  judge: ProblemJudge,
  slot: Slot,
  cases: readonly TestCase[],
): Promise<Content[]> {
  const answers = new Map<string, Content>();
  for (const testCase of cases) {
    const { answer } = await judge.testData.loadCase(slot, testCase);
    const isGuessable =
      contentSizeBytes(answer) <= LARGEST_CONSTANT_BYTES && readContentText(answer).trim() !== '';
    if (isGuessable) answers.set(hashContent(answer), answer);
    // With no checker, an output that passes every case is as good as the first one's answer.
    if (resolveJudging(judge.problem, testCase.settings).checkers.length === 0) break;
  }

  return [...answers.values()]
    .sort((left, right) => contentSizeBytes(left) - contentSizeBytes(right))
    .slice(0, MOST_CONSTANTS);
}

/** Words for an output that passes all these cases, or null. One input alone always has such an output. */
async function findConstant(
  judge: ProblemJudge,
  slot: Slot,
  inspected: readonly InspectedCase[],
): Promise<string | null> {
  if (new Set(inspected.map(({ inputHash }) => inputHash)).size < 2) return null;
  const cases = inspected.map(({ testCase }) => testCase);

  const passesAll = async (output: Content): Promise<boolean> => {
    for (const testCase of cases) {
      judge.signal.throwIfAborted();
      if (!(await passesCase(judge, slot, testCase, output))) return false;
    }
    return true;
  };

  for (const output of await listConstants(judge, slot, cases)) {
    if (!(await passesAll(output))) continue;
    const text = readContentText(output).trim();
    return JSON.stringify(text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}...` : text);
  }
  return null;
}

async function findInSubtasks(
  judge: ProblemJudge,
  slot: Slot,
  scoring: Scoring,
  cases: readonly InspectedCase[],
): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const subtask of listSubtasks(scoring)) {
    if (subtask.subtasks.length > 0 || subtask.maxScore === 0 || subtask.name === SAMPLE_GROUP) continue;
    const isNeeded = matchNeededCases(scoring, subtask);
    const needed = cases.filter(({ testCase }) => isNeeded(testCase));
    const constant = await findConstant(judge, slot, needed);
    if (constant === null) continue;

    findings.push(
      finding('weak-tests', {
        cause: `A program that only prints ${constant} passes the subtask ${subtask.name}.`,
        change: 'Add a case with another answer to it.',
      }),
    );
  }
  return findings;
}

/** Looks for one output that passes all the secret cases, or else all of a subtask. */
export async function findConstantOutputs(
  judge: ProblemJudge,
  cases: readonly InspectedCase[],
): Promise<Finding[]> {
  const { problem, machine } = judge;
  const isJudgedByOutput = cases.every(({ testCase }) => {
    const { interactor, maxPasses } = resolveJudging(problem, testCase.settings);
    return interactor === null && maxPasses === 1;
  });
  if (!isJudgedByOutput) return [];

  return machine.pool.use(async (slot): Promise<Finding[]> => {
    const secret = cases.filter(({ testCase }) => testCase.group !== SAMPLE_GROUP);
    const constant = await findConstant(judge, slot, secret);
    if (constant === null)
      return problem.scoring === null ? [] : findInSubtasks(judge, slot, problem.scoring, cases);

    return [
      finding('weak-tests', {
        cause: `A program that only prints ${constant} passes all ${secret.length} secret cases.`,
        change:
          'Add cases with other answers. Where chance hardly ever gives one, write a generator for them.',
      }),
    ];
  });
}
