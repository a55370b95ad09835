import type { CheckResult } from '../../model/comparison.ts';
import type { Protocol } from '../../model/problem.ts';
import { HYDRO, HYDRO_KATTIS, LEMON, SYZOJ } from './hydro.ts';
import { KATTIS } from './kattis.ts';
import { makeDecision, type ProtocolRules, type Reply, readText } from './protocol.ts';
import { SCORER } from './scorer.ts';
import { LUOGU, TESTLIB } from './testlib.ts';

export const PROTOCOLS: Readonly<Record<Protocol, ProtocolRules>> = {
  testlib: { ...TESTLIB, offersOj: true },
  hydro: HYDRO,
  'hydro-kattis': HYDRO_KATTIS,
  luogu: LUOGU,
  kattis: KATTIS,
  oj: {
    checkerArgs: TESTLIB.checkerArgs,
    interactorArgs: TESTLIB.interactorArgs,
    rejectsByAborting: true,
    read: readExitCode,
  },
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
  lemon: LEMON,
  syzoj: SYZOJ,
  scorer: SCORER,
};

function readExitCode({ code, stdout, stderr }: Reply): CheckResult {
  return makeDecision(code === 0, `${readText(stdout)}\n${stderr}`);
}
