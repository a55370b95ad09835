import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { superviseInteractiveRun } from '../../execution/supervision/interactive-run.ts';
import { Stopwatch } from '../../execution/supervision/stopwatch.ts';

const exited = (code) => ({ ending: { kind: 'exited', code } });
const STOPPED = { ending: { kind: 'stopped', limit: 'cpu' } };

/** Supervises two programs that end when the test says so, and logs what is done to them. */
function supervise(hidesClosedOutput = false) {
  const log = [];
  const createParticipant = (side) => {
    let end: (execution: unknown) => void;
    const ended = new Promise((resolve) => {
      end = resolve;
    });
    const participant = {
      end,
      ended,
      closeOutput: () => undefined,
      async finish() {
        const execution = await ended;
        if (execution instanceof Error) throw execution;
        return execution;
      },
      stop: () => log.push(`stop ${side}`),
      watchForClosedOutput(onClosed) {
        participant.closeOutput = onClosed;
        return () => undefined;
      },
      wait: () => undefined,
      watchForWaiting(onWaiting) {
        participant.wait = onWaiting;
        return () => {
          participant.wait = () => undefined;
        };
      },
      endOutput: () => log.push(`end ${side}`),
      discardOutput: () => log.push(`discard ${side}`),
    };
    return participant;
  };

  const sides = { solution: createParticipant('solution'), interactor: createParticipant('interactor') };
  const hasFailed = ({ ending }) => ending.code !== 0;
  const request = { hidesClosedOutput, isDecisive: hasFailed, hasFailed };
  return { log, sides, result: superviseInteractiveRun(request, sides) };
}

test.each([
  ['an interactor that accepts', 'interactor', exited(0), false],
  ['an interactor that rejects', 'interactor', exited(1), true],
  ['a solution that exits cleanly', 'solution', exited(0), false],
  ['a solution that never started', 'solution', null, true],
])('what follows when the first to end is %s', async (_, side, execution, stopsPartner) => {
  const { log, sides, result } = supervise();
  const partner = side === 'solution' ? 'interactor' : 'solution';

  sides[side].end(execution);
  await nextTurn();
  expect(log).toEqual([...(stopsPartner ? [`stop ${partner}`] : []), `end ${side}`, `discard ${partner}`]);

  sides[partner].end(exited(0));
  expect(await result).toEqual({
    [side]: execution,
    [partner]: exited(0),
    sawSolutionLeave: side === 'solution',
  });
});

test.each([
  ['crashes', exited(1), ['end solution']],
  ['hits a limit', STOPPED, ['stop interactor', 'end solution']],
])('the end of a solution that %s is hidden until the interactor waits', async (_, execution, expected) => {
  for (const waits of [true, false]) {
    const { log, sides, result } = supervise();
    sides.solution.end(execution);
    await nextTurn();
    expect(log.splice(0)).toEqual(['discard interactor']);

    if (waits) sides.interactor.wait();
    expect(log).toEqual(waits ? expected : []);
    sides.interactor.end(exited(1));
    expect((await result).sawSolutionLeave).toBe(waits);
  }
});

test('an error stops the partner, and is thrown only when that has ended', async () => {
  const { log, sides, result } = supervise();
  const caught = result.catch(({ message }) => log.push(message));

  sides.solution.end(new Error('no start'));
  await nextTurn();
  expect(log).toEqual(['stop interactor', 'end solution', 'discard interactor']);

  sides.interactor.end(STOPPED);
  await caught;
  expect(log.at(-1)).toBe('no start');
});

test.each([
  [false, ['end solution', 'end interactor']],
  [true, ['end interactor']],
])('with hidesClosedOutput %s, closed outputs lead to %j', (hidesClosedOutput, expected) => {
  const { log, sides } = supervise(hidesClosedOutput);
  sides.solution.closeOutput();
  expect(log).toEqual([]);
  sides.interactor.wait();
  sides.interactor.closeOutput();
  expect(log).toEqual(expected);
});

test('a stopwatch charges a fixed time for a pause of any length', () => {
  const stopwatch = new Stopwatch(20);
  const times = [100, 60_000, 60_050].map((ms) => Math.round(stopwatch.tick(stopwatch.startMs + ms)));
  expect(times).toEqual([100, 120, 170]);
});
