import { closeSync } from 'node:fs';
import { Socket } from 'node:net';
import { killGroup } from '../unix/kill-group.ts';
import { reap } from '../unix/reap.ts';
import { spawnShell } from '../unix/spawn.ts';
import { createPipe } from './pipe.ts';

// Each line lists the groups that are running. The pipe closes when the harness dies.
const SCRIPT = `
exec >/dev/null 2>&1
groups=
while read -r line; do groups=$line; done
for group in $groups; do kill -s KILL -- "-$group"; done
rm -rf -- "$1"
`;

/** A shell that cleans up if the harness is killed: it ends the programs and removes the work folder. */
export class Watchdog {
  readonly #pid: number | string;
  readonly #lifeline: Socket;

  constructor(workFolder: string) {
    const { readEnd, writeEnd } = createPipe();
    this.#pid = spawnShell({
      script: SCRIPT,
      args: [workFolder],
      workingFolder: '/',
      environment: { PATH: '/usr/bin:/bin' },
      descriptors: [readEnd],
    });
    closeSync(readEnd);

    // Programs are judged just as well without a watchdog.
    this.#lifeline = new Socket({ fd: writeEnd, readable: false }).on('error', (): void => undefined).unref();
  }

  watch(groupIds: Iterable<number>): void {
    this.#lifeline.write(`${[...groupIds].join(' ')}\n`);
  }

  dismiss(): void {
    if (typeof this.#pid === 'number') {
      killGroup(this.#pid);
      reap(this.#pid, 'block');
    }
    this.#lifeline.destroy();
  }
}
