import { constants } from 'node:fs';
import { libc, O_CLOEXEC } from './libc.ts';

const TIOCGPTN = 0x80045430;
const TIOCSPTLCK = 0x40045431;
const TCGETS = 0x5401;
const TCSETS = 0x5402;
const ICANON = 2;
/** Offsets in the kernel's `struct termios`. */
const TERMIOS = { inputFlags: 0, outputFlags: 4, localFlags: 12, eraseKey: 19, killKey: 20 } as const;
const TERMIOS_BYTES = 64;

/** Ctrl-D. It hands the reader an unfinished line, or else the end of its input. */
export const END_OF_INPUT: Uint8Array = Uint8Array.of(4);

export interface PseudoTerminal {
  /** Never blocks. */
  readonly harnessEnd: number;
  readonly programEnd: number;
  readonly path: string;
}

/**
 * A terminal for one program, which then buffers its output as it would in a shell, yet cannot touch the user's own
 * terminal. Null where the system has none to give.
 */
export function openPseudoTerminal(): PseudoTerminal | null {
  const flags = constants.O_RDWR | constants.O_NOCTTY | O_CLOEXEC;
  const harnessEnd = libc.open('/dev/ptmx', flags | constants.O_NONBLOCK);
  if (harnessEnd < 0) return null;

  const number = new Int32Array(1);
  const isUnlocked =
    libc.ioctl(harnessEnd, TIOCSPTLCK, number) === 0 && libc.ioctl(harnessEnd, TIOCGPTN, number) === 0;
  const path = `/dev/pts/${number[0]}`;
  const programEnd = isUnlocked ? libc.open(path, flags) : -1;
  if (programEnd < 0) {
    libc.close(harnessEnd);
    return null;
  }

  // The user's terminal has echoed and edited each line already, so this one changes nothing.
  const termios = Buffer.alloc(TERMIOS_BYTES);
  libc.ioctl(programEnd, TCGETS, termios);
  termios.writeUInt32LE(0, TERMIOS.inputFlags);
  termios.writeUInt32LE(0, TERMIOS.outputFlags);
  termios.writeUInt32LE(ICANON, TERMIOS.localFlags);
  termios[TERMIOS.eraseKey] = 0;
  termios[TERMIOS.killKey] = 0;
  libc.ioctl(programEnd, TCSETS, termios);

  return { harnessEnd, programEnd, path };
}
