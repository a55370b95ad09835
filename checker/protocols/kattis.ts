import type { CheckResult } from '../../model/comparison.ts';
import {
  type CaseFile,
  makeDecision,
  makeFailure,
  NEXT_INPUT_NAME,
  type ProtocolRules,
  parseNumber,
  type Reply,
  readText,
} from './protocol.ts';

const ACCEPTED_CODE = 42;
const REJECTED_CODE = 43;
const FEEDBACK_FOLDER = 'feedback/';
const MESSAGE_NAMES = ['judgemessage.txt', 'teammessage.txt', 'judgeerror.txt'];
const POINTS_NAME = 'score.txt';
const FRACTION_NAME = 'score_multiplier.txt';

function buildArgs(locate: (file: CaseFile) => string): string[] {
  return [locate('input'), locate('answer'), FEEDBACK_FOLDER];
}

export const KATTIS: ProtocolRules = {
  checkerArgs: buildArgs,
  interactorArgs: buildArgs,
  takesAbsolutePaths: true,
  readsOutputOnStdin: true,
  feedbackFolder: FEEDBACK_FOLDER,
  scoreNames: [POINTS_NAME, FRACTION_NAME],
  read: readKattis,
};

function readKattis({ code, stderr, files }: Reply): CheckResult {
  const messages = new Set(MESSAGE_NAMES.map((name) => readText(files[name])).filter((text) => text !== ''));
  const feedback = [...messages].join('\n');

  if (code === REJECTED_CODE) {
    if (NEXT_INPUT_NAME in files)
      return makeFailure(`rejected the output but wrote ${NEXT_INPUT_NAME}`, feedback);
    // A rejected case earns nothing, even if the validator wrote a score, as legacy ones do.
    return makeDecision(false, feedback || stderr);
  }
  if (code !== ACCEPTED_CODE)
    return makeFailure(`exited with code ${code}, where Kattis expects 42 or 43`, `${feedback}\n${stderr}`);

  const [name, otherName] = [POINTS_NAME, FRACTION_NAME].filter((candidate) => candidate in files);
  if (name === undefined) return makeDecision(true, feedback);
  if (otherName !== undefined) return makeFailure(`wrote both ${name} and ${otherName}`, feedback);

  const text = readText(files[name]);
  const amount = parseNumber(text);
  if (amount === null) return makeFailure(`wrote a ${name} that is not one number`, text);
  if (name === POINTS_NAME) return makeDecision(true, feedback, { points: amount });
  if (amount < 0 || amount > 1) return makeFailure(`wrote a ${name} that is not between 0 and 1`, text);
  return makeDecision(true, feedback, { fraction: amount });
}
