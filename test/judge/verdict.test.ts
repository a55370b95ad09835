import { expect, test } from 'vitest';
import { decideVerdict } from '../../judge/verdict.ts';

const LIMITS = { cpuMs: 1000, memoryBytes: 5000, outputBytes: 100 };
const CLEAN = {
  ending: { kind: 'exited', code: 0 },
  cpuMs: 10,
  wallMs: 20,
  peakBytes: 50,
  outputBytes: 5,
  stderr: '',
};
const ACCEPTED = { kind: 'accepted' };
const REJECTED = { kind: 'rejected', message: 'no' };
const BROKEN = { kind: 'checker-failed', message: 'oops' };

const exited = (code) => ({ ending: { kind: 'exited', code } });
const killed = (signal) => ({ ending: { kind: 'signalled', signal } });
const stopped = (limit) => ({ ending: { kind: 'stopped', limit } });
const HEAP = 'java.lang.OutOfMemoryError: Java heap space';

function decide(run, check, checkCameFirst = false) {
  return decideVerdict({ execution: { ...CLEAN, ...run }, limits: LIMITS, check, checkCameFirst });
}

test.each([
  ['a clean run that is accepted', {}, ACCEPTED, 'AC'],
  ['a clean run that is rejected', {}, REJECTED, 'WA'],
  ['a clean run that nothing checked', {}, null, 'JE'],
  ['a checker that failed', {}, BROKEN, 'JE'],
  ['a checker that failed beside a crash', exited(1), BROKEN, 'JE'],
  ['exactly the limits', { cpuMs: 1000, peakBytes: 5000, outputBytes: 100 }, ACCEPTED, 'AC'],
  ['just past the time limit', { cpuMs: 1000.1 }, ACCEPTED, 'TLE'],
  ['just past the memory limit', { peakBytes: 5001 }, ACCEPTED, 'MLE'],
  ['just past the output limit', { outputBytes: 101 }, ACCEPTED, 'OLE'],
  ['a long wall time with little CPU time', { wallMs: 2500 }, ACCEPTED, 'AC'],
  ['a long wall time where CPU time is unknown', { cpuMs: null, wallMs: 1001 }, ACCEPTED, 'TLE'],
  ['unknown memory', { peakBytes: null }, ACCEPTED, 'AC'],
  ['a right output and an exit code', exited(3), ACCEPTED, 'RE'],
  ['a signal', killed('SIGSEGV'), null, 'RE'],
  ['the signal for a file too large', killed('SIGXFSZ'), null, 'OLE'],
  ['a stop at the time limit', stopped('cpu'), null, 'TLE'],
  ['a stop at the wall limit', stopped('wall'), null, 'TLE'],
  ['a stop at the memory limit', stopped('memory'), null, 'MLE'],
  ['a stop at the output limit', stopped('output'), null, 'OLE'],
  ['a stop at the process limit', { ...stopped('processes'), peakBytes: 9000 }, null, 'RE'],
  ['memory before output and time', { ...stopped('cpu'), peakBytes: 9000, outputBytes: 900 }, null, 'MLE'],
  ['output before time', { ...stopped('cpu'), outputBytes: 900 }, null, 'OLE'],
  ['a limit before a crash', { ...killed('SIGSEGV'), cpuMs: 2000 }, null, 'TLE'],
  ['a crash after a refusal', { ...exited(1), refusal: '/dev/shm' }, null, 'JE'],
  ['a wrong output after a refusal', { refusal: '/dev/shm' }, REJECTED, 'JE'],
  ['a right output in spite of a refusal', { refusal: '/dev/shm' }, ACCEPTED, 'AC'],
  ['a full heap', { ...exited(1), stderr: HEAP }, null, 'MLE'],
  ['a thread that died of a full heap', { stderr: `Exception in thread "t" ${HEAP}` }, REJECTED, 'MLE'],
  ['a full heap that the solution caught', { stderr: HEAP }, ACCEPTED, 'AC'],
])('%s', (_, run, check, verdict) => {
  expect(decide(run, check).verdict).toBe(verdict);
});

test.each([
  [REJECTED, true, killed('SIGPIPE'), 'WA'],
  [REJECTED, true, stopped('wall'), 'WA'],
  [ACCEPTED, true, exited(1), 'RE'],
  [ACCEPTED, true, stopped('cpu'), 'TLE'],
  [REJECTED, false, exited(1), 'RE'],
])(
  'an interactor that gave %j, before it saw the solution leave: %s, beside %j',
  (check, cameFirst, run, verdict) => {
    expect(decide(run, check, cameFirst).verdict).toBe(verdict);
  },
);
