import type { CheckResult } from '../../model/comparison.ts';
import type { Protocol } from '../../model/problem.ts';
import { KATTIS } from './kattis.ts';
import {
  makeDecision,
  makeFailure,
  type ProtocolRules,
  parseNumber,
  type Reply,
  readText,
} from './protocol.ts';
import { HYDRO, TESTLIB } from './testlib.ts';

const FULL_PERCENTAGE = 100;

export const PROTOCOLS: Readonly<Record<Protocol, ProtocolRules>> = {
  testlib: TESTLIB,
  hydro: HYDRO,
  kattis: KATTIS,
  oj: { checkerArgs: TESTLIB.checkerArgs, interactorArgs: TESTLIB.interactorArgs, read: readExitCode },
  hustoj: {
    checkerArgs: (locate) => [locate('input'), locate('answer'), locate('output')],
    interactorArgs: null,
    read: readExitCode,
  },
  qduoj: {
    checkerArgs: (locate) => [locate('input'), locate('output')],
    interactorArgs: null,
    read: readExitCode,
  },
  lemon: {
    // The fourth argument is what the case is worth, so the score comes back as a percentage.
    checkerArgs: (locate) => [...TESTLIB.checkerArgs(locate), String(FULL_PERCENTAGE), 'score', 'message'],
    interactorArgs: null,
    feedbackNames: ['score', 'message'],
    read: (reply) => readPercentage(reply, readText(reply.files.score), readText(reply.files.message)),
  },
  syzoj: {
    checkerArgs: () => [],
    interactorArgs: null,
    fixedNames: { input: 'input', user_out: 'output', answer: 'answer' },
    read: (reply) => readPercentage(reply, readText(reply.stdout), reply.stderr),
  },
};

function readExitCode({ code, stdout, stderr }: Reply): CheckResult {
  return makeDecision(code === 0, `${readText(stdout)}\n${stderr}`);
}

function readPercentage({ code, stderr }: Reply, text: string, feedback: string): CheckResult {
  if (code !== 0) return makeFailure(`exited with code ${code}`, stderr);
  const percentage = parseNumber(text);
  if (percentage === null || percentage < 0 || percentage > FULL_PERCENTAGE)
    return makeFailure('gave no score between 0 and 100', `${text}\n${feedback}`);
  return makeDecision(percentage === FULL_PERCENTAGE, feedback, { fraction: percentage / FULL_PERCENTAGE });
}
