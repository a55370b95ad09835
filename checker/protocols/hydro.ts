import type { CheckResult } from '../../model/comparison.ts';
import {
  makeDecision,
  makeFailure,
  NEXT_INPUT_NAME,
  type ProtocolRules,
  parseNumber,
  type Reply,
  readText,
} from './protocol.ts';
import { readShare, TESTLIB } from './testlib.ts';

// The checker types in which Hydro reads more than an exit code.

const STATE_NAME = 'state.txt';
const FULL_PERCENTAGE = 100;
const ACCEPTED_STATUS = 1;
/** The statuses that a checker may set: accepted, and the kinds of failure. Hydro ignores any other. */
const SETTABLE_STATUSES = [ACCEPTED_STATUS, 2, 3, 4, 5, 6, 7, 31];
const VERDICT =
  /^(?:(?<ok>ok )|wrong answer |wrong output format |partially correct \((?<partial>\d+)\)|points (?<points>\S+))/;
const OVERRIDES = /^[ \t]*(?:(?:score|status)\(\d+\)\s*)+/m;

/** Hydro reads the start of a testlib program's message, and ignores its exit code. */
export const HYDRO: ProtocolRules = {
  ...TESTLIB,
  feedbackNames: [NEXT_INPUT_NAME, STATE_NAME],
  stateName: STATE_NAME,
  read: readMessage,
};

function readMessage(reply: Reply): CheckResult {
  const { stderr } = reply;
  const verdict = VERDICT.exec(stderr);
  if (verdict === null) return readOtherMessage(reply);

  const { ok, partial, points } = verdict.groups ?? {};
  const amount = parseNumber(partial ?? points ?? '0');
  if (amount === null || amount < 0) return makeFailure('printed "points" with no number of them', stderr);
  const check =
    (partial ?? points) === undefined
      ? makeDecision(ok !== undefined, stderr)
      : readShare({ kind: points === undefined ? 'partial' : 'points', amount }, stderr);
  if (check.kind === 'checker-failed') return check;

  // After "ok", and after points short of full, Hydro finds an override only on a later line.
  const keepsVerdict = ok !== undefined || (points !== undefined && check.kind === 'rejected');
  return applyOverrides(check, keepsVerdict ? stderr : stderr.slice(verdict[0].length), stderr);
}

/** To Hydro any other message is a wrong answer. That stands only where testlib's exit code agrees. */
function readOtherMessage(reply: Reply): CheckResult {
  const check = TESTLIB.read(reply);
  if (check.kind === 'checker-failed') return check;
  if (check.kind === 'rejected' && !check.fraction) return makeDecision(false, reply.stderr);
  return makeFailure(
    'did not start its message with "ok" and a space, or with its score, which is what Hydro reads',
    reply.stderr,
  );
}

/** `score(N)` and `status(N)` at the start of a line of `message` override the points and the verdict. */
function applyOverrides(
  check: Exclude<CheckResult, { kind: 'checker-failed' }>,
  message: string,
  feedback: string,
): CheckResult {
  const overrides = OVERRIDES.exec(message);
  if (overrides === null) return check;

  const findLast = (name: string, isAllowed: (amount: number) => boolean): number | undefined =>
    [...overrides[0].matchAll(new RegExp(`${name}\\((\\d+)`, 'g'))]
      .map(([, amount]) => Number(amount))
      .findLast(isAllowed);
  // A later line may quote the solution's output, which must not be able to accept itself.
  const status = findLast(
    'status',
    (one) => SETTABLE_STATUSES.includes(one) && (one !== ACCEPTED_STATUS || overrides.index === 0),
  );
  const points = findLast('score', Number.isFinite);

  const wasAccepted = check.kind === 'accepted';
  return makeDecision(
    status === undefined ? wasAccepted : status === ACCEPTED_STATUS,
    feedback,
    points === undefined ? { fraction: check.fraction ?? Number(wasAccepted) } : { points },
  );
}

/** Kattis's call, with Hydro's scores: an accepted output earns the whole case, and a rejected one score.txt. */
export const HYDRO_KATTIS: ProtocolRules = {
  checkerArgs: (locate) => [locate('input'), locate('answer'), 'feedback_dir'],
  interactorArgs: null,
  readsOutputOnStdin: true,
  feedbackFolder: 'feedback_dir/',
  stateName: STATE_NAME,
  read: ({ code, stderr, files }) => {
    const feedback = ['judgemessage.txt', 'teammessage.txt', 'judgeerror.txt']
      .map((name) => readText(files[name]))
      .filter((text) => text !== '')
      .join('\n');
    if (code === 42) return makeDecision(true, feedback);
    if (code !== 43)
      return makeFailure(`exited with code ${code}, where Hydro expects 42 or 43`, `${feedback}\n${stderr}`);

    const points = parseNumber(readText(files['score.txt']));
    return makeDecision(false, feedback || stderr, points === null ? {} : { points });
  },
};

/** The checker is told what the case is worth, and accepts by giving all of that. */
export const LEMON: ProtocolRules = {
  checkerArgs: (locate, worth) => [...TESTLIB.checkerArgs(locate, worth), String(worth), 'score', 'message'],
  interactorArgs: null,
  feedbackNames: ['score', 'message'],
  read: (reply) =>
    readScore(reply, readText(reply.files.score), reply.worth, readText(reply.files.message), Math.floor),
};

export const SYZOJ: ProtocolRules = {
  checkerArgs: () => [],
  interactorArgs: null,
  fixedNames: { input: 'input', user_out: 'output', answer: 'answer' },
  read: (reply) =>
    readScore(reply, readText(reply.stdout), FULL_PERCENTAGE, reply.stderr, (percentage) =>
      Math.floor((percentage * reply.worth) / FULL_PERCENTAGE),
    ),
};

/** Reads `text` as a score out of `full`. */
function readScore(
  { code, stderr }: Reply,
  text: string,
  full: number,
  feedback: string,
  toPoints: (score: number) => number,
): CheckResult {
  if (code !== 0) return makeFailure(`exited with code ${code}`, stderr);
  const score = parseNumber(text);
  if (score === null || score < 0 || Math.floor(score) > full)
    return makeFailure(`gave no score between 0 and ${full}`, `${text}\n${feedback}`);
  return makeDecision(score >= full, feedback, { points: toPoints(score) });
}
