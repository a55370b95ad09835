import { contentSizeBytes, readContentText } from '../../../model/content.ts';
import type { Subtest } from '../../../model/diagnosis.ts';
import { MEBIBYTE } from '../../../model/limits.ts';
import { findSubtests } from '../../../testdata/subtests.ts';
import type { Scene } from '../../scene.ts';
import type { Symptom } from '../inquiries.ts';
import { findCrashingTest } from './crash.ts';
import { repeatedTestsAgree } from './independence.ts';
import { Trials } from './trials.ts';
import { findWrongTest } from './wrong-answer.ts';

const LARGEST_CASE_BYTES = 32 * MEBIBYTE;
const KEPT_CHARACTERS = 64 * 1024;

function cut(text: string): string {
  return text.length > KEPT_CHARACTERS ? `${text.slice(0, KEPT_CHARACTERS)}…` : text;
}

/** Finds the first failed test of a case that holds several. Null where it holds one, or anything is in doubt. */
export async function findSubtest(
  { solution, verdict }: Symptom,
  scene: Scene,
  signal: AbortSignal,
): Promise<Subtest | null> {
  const { judge, data, judging } = scene;
  if (judging.interactor !== null || judging.maxPasses > 1) return null;
  if (contentSizeBytes(data.input) + contentSizeBytes(data.answer) > LARGEST_CASE_BYTES) return null;

  const tests = await findSubtests(judge.tools, data.input);
  if (tests === null) return null;

  const trials = new Trials(scene, solution, tests, signal);
  if (!trials.hasChecker && !repeatedTestsAgree(trials)) return null;

  const culprit = await (verdict === 'RE' ? findCrashingTest : findWrongTest)(trials);
  if (culprit === null) return null;

  const { index, failsAlone, expected, actual } = culprit;
  return {
    number: index + 1,
    count: tests.count,
    input: cut(readContentText(tests.join([index, index + 1]))),
    expected: expected === undefined ? null : cut(expected.join('')),
    actual: cut(actual.join('')),
    failsAlone,
  };
}
