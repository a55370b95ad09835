import { reap } from '../unix/reap.ts';
import { kill } from './children.ts';
import { createPipe } from './descriptors.ts';
import { libc } from './libc.ts';
import { spawnRestrictedShell } from './spawn.ts';

const SERIAL_DIGITS = 7;

// The script waits on a pipe that closes when the harness dies, and then kills every process with one of our markers.
// The rounds are limited, because a zombie that nobody reaps would match for ever.
const SCRIPT = `
exec >/dev/null 2>&1
read -r _
for round in 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20; do
  found=$(grep -ls "^Max file locks  *$1[0-9]\\{${SERIAL_DIGITS}\\} " /proc/[0-9]*/limits)
  [ -n "$found" ] || break
  for path in $found; do path=\${path#/proc/}; kill -KILL "\${path%/limits}"; done
done
rm -rf -- "$2"
`;

/**
 * A shell that cleans up if the harness is killed: it ends the programs and removes the work folder. It finds the
 * programs by their markers, so it also hands those out.
 */
export class Watchdog {
  readonly #prefix = 10_000_000 + Math.floor(Math.random() * 90_000_000);
  readonly pid: number;
  readonly #lifeline: number;
  #serial = 0;

  constructor(workFolder: string) {
    const { readEnd, writeEnd } = createPipe();
    this.#lifeline = writeEnd;
    const request = {
      script: SCRIPT,
      args: [String(this.#prefix), workFolder],
      environment: { PATH: `/usr/bin:/bin:${process.env.PATH ?? ''}` },
      descriptors: [readEnd],
    };
    this.pid = spawnRestrictedShell(request, []);
    libc.close(readEnd);
  }

  nextMarker(): number {
    this.#serial = (this.#serial + 1) % 10 ** SERIAL_DIGITS;
    return this.#prefix * 10 ** SERIAL_DIGITS + this.#serial;
  }

  dismiss(): void {
    kill(this.pid);
    reap(this.pid, 'block');
    libc.close(this.#lifeline);
  }
}
