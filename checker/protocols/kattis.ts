import type { CheckResult } from '../../model/comparison.ts';
import {
  type CaseFile,
  decided,
  failed,
  NEXT_INPUT_NAME,
  numberOf,
  type ProtocolRules,
  type Reply,
  textOf,
} from './protocol.ts';

const ACCEPTED_CODE = 42;
const REJECTED_CODE = 43;
const FEEDBACK_FOLDER = 'feedback/';
const MESSAGE_NAMES = ['judgemessage.txt', 'teammessage.txt', 'judgeerror.txt'];
const POINTS_NAME = 'score.txt';
const FRACTION_NAME = 'score_multiplier.txt';

function argsOf(pathOf: (file: CaseFile) => string): string[] {
  return [pathOf('input'), pathOf('answer'), FEEDBACK_FOLDER];
}

export const KATTIS: ProtocolRules = {
  checkerArgs: argsOf,
  interactorArgs: argsOf,
  readsOutputOnStdin: true,
  feedbackFolder: FEEDBACK_FOLDER,
  read: readKattis,
};

function readKattis({ code, stderr, files }: Reply): CheckResult {
  const messages = new Set(MESSAGE_NAMES.map((name) => textOf(files[name])).filter((text) => text !== ''));
  const words = [...messages].join('\n');
  if (code === REJECTED_CODE) {
    if (NEXT_INPUT_NAME in files) return failed(`rejected the output but wrote ${NEXT_INPUT_NAME}`, words);
    // The 2025 spec forbids a score here, but legacy validators write one; a rejected case earns nothing either way.
    return decided(false, words || stderr);
  }
  if (code !== ACCEPTED_CODE)
    return failed(`exited with code ${code}, where Kattis expects 42 or 43`, `${words}\n${stderr}`);
  const [name, otherName] = [POINTS_NAME, FRACTION_NAME].filter((candidate) => candidate in files);
  if (name === undefined) return decided(true, words);
  if (otherName !== undefined) return failed(`wrote both ${name} and ${otherName}`, words);
  const text = textOf(files[name]);
  const amount = numberOf(text);
  if (amount === null) return failed(`wrote a ${name} that is not one number`, text);
  if (name === POINTS_NAME) return decided(true, words, { points: amount });
  if (amount < 0 || amount > 1) return failed(`wrote a ${name} that is not between 0 and 1`, text);
  return decided(true, words, { fraction: amount });
}
