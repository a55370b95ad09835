import type { CheckResult } from '../../model/comparison.ts';
import {
  type CaseFile,
  makeDecision,
  makeFailure,
  type ProtocolRules,
  parseNumber,
  type Reply,
} from './protocol.ts';

const FAIL_CODE = 3;
const POINTS_CODE = 7;
const REJECTING_CODES = [1, 2, 4, 8];
/** Some builds add this to a partial score to make the exit code. */
const PARTIAL_CODE_BASE = 50;

// The verdict line that testlib prints. Only the first match counts, because the rest of the message may
// quote the solution's output.
const VERDICT_LINE =
  /^(?<word>ok|wrong answer|wrong output format|unexpected eof|FAIL)\b|^points (?<points>\S+)|partially correct \((?<partial>\d+)\)/m;

// An uncaught error in Python, the JVM, Node or Go, or a shell's syntax error, exits with 1 or 2, as a rejection does.
export const UNCAUGHT_ERROR: RegExp =
  /^(Traceback \(most recent call last\):|(Syntax|Indentation|Tab)Error: |Exception in thread "|Node\.js v\d|goroutine \d+ \[|\S+: (line )?\d+: [sS]yntax error)/m;

type Score = { readonly kind: 'points' | 'partial'; readonly amount: number };

/**
 * Reads testlib's exit code and verdict line. Judges differ on what a score means, so `readScore` decides
 * that.
 */
function readTestlib({ code, stderr }: Reply, readScore: (score: Score) => CheckResult): CheckResult {
  const { word, points, partial } = VERDICT_LINE.exec(stderr)?.groups ?? {};
  if (partial !== undefined) {
    const amount = Number(partial);
    if ([amount % 256, (amount + PARTIAL_CODE_BASE) % 256].includes(code))
      return readScore({ kind: 'partial', amount });
  }

  if (code === FAIL_CODE || word === 'FAIL') return makeFailure('reported a fault of the problem', stderr);
  if (code === POINTS_CODE) {
    const amount = parseNumber(points ?? '');
    if (amount === null || amount < 0)
      return makeFailure('exited with code 7 but printed no "points X"', stderr);
    return readScore({ kind: 'points', amount });
  }

  if (code === 0) {
    const saysOtherwise = (word ?? 'ok') !== 'ok' || (partial ?? points) !== undefined;
    return saysOtherwise
      ? makeFailure('exited with code 0 but did not accept', stderr)
      : makeDecision(true, stderr);
  }

  if (!REJECTING_CODES.includes(code)) {
    const hint =
      code === 42 || code === 43 ? '; if it is written for Kattis, set the protocol to kattis' : '';
    return makeFailure(`exited with code ${code}, which has no meaning in testlib${hint}`, stderr);
  }
  return word === undefined && UNCAUGHT_ERROR.test(stderr)
    ? makeFailure('crashed', stderr)
    : makeDecision(false, stderr);
}

function buildArgs(locate: (file: CaseFile) => string): string[] {
  return [locate('input'), locate('output'), locate('answer')];
}

export const TESTLIB: ProtocolRules = {
  checkerArgs: buildArgs,
  interactorArgs: buildArgs,
  read: (reply) =>
    readTestlib(reply, ({ kind, amount }) =>
      kind === 'points'
        ? makeDecision(amount > 0, reply.stderr, { points: amount })
        : makeDecision(false, reply.stderr, { fraction: Math.min(1, amount / 100) }),
    ),
};

/** Reads a score as a share of the case up to 1, and as a percentage above that. Only `points` can accept. */
export function readShare({ kind, amount }: Score, feedback: string): CheckResult {
  const fraction = amount > 1 ? amount / 100 : amount;
  if (fraction > 1) return makeFailure(`gave ${amount} points, which is above 100 percent`, feedback);
  return makeDecision(kind === 'points' && fraction === 1, feedback, { fraction });
}

export const LUOGU: ProtocolRules = {
  ...TESTLIB,
  read: (reply) => readTestlib(reply, (score) => readShare(score, reply.stderr)),
};
