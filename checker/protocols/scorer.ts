import type { CheckResult } from '../../model/comparison.ts';
import { contentSizeBytes, readContentText } from '../../model/content.ts';
import { MEBIBYTE } from '../../model/limits.ts';
import { formatSize } from '../../model/units.ts';
import { makeDecision, makeFailure, type ProtocolRules, parseNumber, type Reply } from './protocol.ts';
import { UNCAUGHT_ERROR } from './testlib.ts';

const REJECTING_CODE = 1;
const LARGEST_REPLY_BYTES = 16 * MEBIBYTE;
/** A double keeps any decimal of this many digits. */
const DOUBLE_DIGITS = 15;
const SCORE_LINE = /^[ \t]*score[ \t]*=[ \t]*(\S+)[ \t]*$/gim;

/** The scorer of an optimisation problem, called as the `vis` of AtCoder Heuristic Contests is. */
export const SCORER: ProtocolRules = {
  checkerArgs: (locate) => [locate('input'), locate('output')],
  interactorArgs: null,
  role: 'scorer',
  read: readScorer,
};

/** The last one counts, because a message before it may quote the solution's output. */
function findScoreLine(text: string): string | undefined {
  return [...text.matchAll(SCORE_LINE)].at(-1)?.[1];
}

function readScorer({ code, stdout, stderr }: Reply): CheckResult {
  if (contentSizeBytes(stdout) > LARGEST_REPLY_BYTES)
    return makeFailure(`printed more than ${formatSize(LARGEST_REPLY_BYTES)}`, stderr);

  const printed = readContentText(stdout).trim();
  const everything = `${printed}\n${stderr}`;
  const isBareNumber = parseNumber(printed) !== null;
  const message = (isBareNumber ? stderr : everything).replace(SCORE_LINE, '').trim();
  if (code === REJECTING_CODE)
    return UNCAUGHT_ERROR.test(stderr) ? makeFailure('crashed', stderr) : makeDecision(false, message);
  if (code !== 0) return makeFailure(`exited with code ${code}, where 0 scores and 1 rejects`, everything);

  const text = (isBareNumber ? printed : (findScoreLine(printed) ?? findScoreLine(stderr))) ?? '';
  const points = parseNumber(text);
  if (points === null)
    return makeFailure('gave no score: it must print "Score = N", or just a number', everything);

  // AtCoder's tools exit with 0 for an invalid output too. They say what is wrong with it, and score it 0.
  if (points === 0 && message !== '') return makeDecision(false, message);

  const isRounded = text.length > DOUBLE_DIGITS && !/e/i.test(text) && text !== String(points);
  return makeDecision(true, message, { points, ...(isRounded && { exactPoints: text }) });
}
