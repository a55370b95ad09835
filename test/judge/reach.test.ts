import { expect, test } from 'vitest';
import { findReach } from '../../judge/reach.ts';

const limits = { cpuMs: 1000, memoryBytes: 1000, outputBytes: 1000 };
const QUICK = { ending: { kind: 'exited', code: 0 }, cpuMs: 10, wallMs: 10, peakBytes: 10, outputBytes: 10 };
const stopped = (limit: string) => ({ kind: 'stopped', limit });

test.each([
  ['AC', { cpuMs: 499, peakBytes: 499, outputBytes: 499 }, 'anywhere'],
  ['WA', {}, 'anywhere'],
  ['RE', { ending: { kind: 'signalled', signal: 'SIGSEGV' } }, 'anywhere'],
  ['AC', { cpuMs: 500 }, 'same-machine'],
  ['AC', { cpuMs: null, wallMs: 600 }, 'same-machine'],
  ['AC', { wallMs: 1600 }, 'same-machine'],
  ['AC', { peakBytes: 600 }, 'same-machine'],
  ['AC', { outputBytes: 600 }, 'same-machine'],
  ['TLE', { cpuMs: 1500, wallMs: 2900, ending: stopped('cpu') }, 'same-machine'],
  ['MLE', { peakBytes: 2000, ending: stopped('memory') }, 'same-machine'],
  ['OLE', { outputBytes: 1001, ending: stopped('output') }, 'same-machine'],
  ['AC', { cpuMs: 850 }, 'never'],
  ['AC', { peakBytes: 900 }, 'never'],
  ['MLE', { peakBytes: 1010, ending: stopped('memory') }, 'never'],
  ['TLE', { cpuMs: 1400 }, 'never'],
  ['TLE', { wallMs: 3000, ending: stopped('wall') }, 'never'],
  ['RE', { ending: { kind: 'signalled', signal: 'SIGKILL' } }, 'never'],
  ['JE', {}, 'never'],
])('%s with %j is reused: %s', (verdict, facts, reach) => {
  expect(findReach({ verdict, message: '', limits, execution: { ...QUICK, ...facts } })).toBe(reach);
});

test('a verdict that took a second run is never reused', () => {
  expect(findReach({ verdict: 'AC', message: '', limits, execution: QUICK, isFlaky: true })).toBe('never');
});
