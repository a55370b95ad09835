import { constants } from 'node:os';
import type { Ending } from '../../model/execution.ts';

const SIGNAL_NAMES = new Map(
  Object.entries(constants.signals)
    .reverse()
    .map(([name, number]) => [number, name]),
);

/** The status that `wait4` gives, which Linux and macOS lay out alike. */
export function decodeWaitStatus(status: number): Ending {
  const signal = status & 0x7f;
  return signal === 0
    ? { kind: 'exited', code: (status >> 8) & 0xff }
    : { kind: 'signalled', signal: SIGNAL_NAMES.get(signal) ?? `signal ${signal}` };
}
