import type { CheckResult } from '../../model/comparison.ts';
import type { Protocol } from '../../model/problem.ts';
import { KATTIS } from './kattis.ts';
import { decided, failed, numberOf, type ProtocolRules, type Reply, textOf } from './protocol.ts';
import { HYDRO, TESTLIB } from './testlib.ts';

const FULL_PERCENTAGE = 100;

export const PROTOCOLS: Readonly<Record<Protocol, ProtocolRules>> = {
  testlib: TESTLIB,
  hydro: HYDRO,
  kattis: KATTIS,
  oj: { checkerArgs: TESTLIB.checkerArgs, interactorArgs: TESTLIB.interactorArgs, read: readExitCode },
  hustoj: {
    checkerArgs: (pathOf) => [pathOf('input'), pathOf('answer'), pathOf('output')],
    interactorArgs: null,
    read: readExitCode,
  },
  qduoj: {
    checkerArgs: (pathOf) => [pathOf('input'), pathOf('output')],
    interactorArgs: null,
    read: readExitCode,
  },
  lemon: {
    // The fourth argument is what the case is worth, so the score comes back as a percentage.
    checkerArgs: (pathOf) => [...TESTLIB.checkerArgs(pathOf), String(FULL_PERCENTAGE), 'score', 'message'],
    interactorArgs: null,
    feedbackNames: ['score', 'message'],
    read: (reply) => readPercentage(reply, textOf(reply.files.score), textOf(reply.files.message)),
  },
  syzoj: {
    checkerArgs: () => [],
    interactorArgs: null,
    fixedNames: { input: 'input', user_out: 'output', answer: 'answer' },
    read: (reply) => readPercentage(reply, textOf(reply.stdout), reply.stderr),
  },
};

function readExitCode({ code, stdout, stderr }: Reply): CheckResult {
  return decided(code === 0, `${textOf(stdout)}\n${stderr}`);
}

function readPercentage({ code, stderr }: Reply, text: string, words: string): CheckResult {
  if (code !== 0) return failed(`exited with code ${code}`, stderr);
  const percentage = numberOf(text);
  if (percentage === null || percentage < 0 || percentage > FULL_PERCENTAGE)
    return failed('gave no score between 0 and 100', `${text}\n${words}`);
  return decided(percentage === FULL_PERCENTAGE, words, { fraction: percentage / FULL_PERCENTAGE });
}
