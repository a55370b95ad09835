import { spawnSync } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder } from '../support/folder.ts';
import { CASES } from './cases.ts';

/** The verdict of each case, with nothing of judgekit involved. Streams are files, as on most judges. */
export function judgePlainly([executable, ...args]: string[]) {
  return CASES.map(({ input, answer }) => {
    const [streams, scratch] = [makeFolder({ input }), makeFolder()];
    const stdio = [openSync(join(streams, 'input'), 'r'), openSync(join(streams, 'output'), 'w')];
    const { status, error } = spawnSync(executable, args, {
      cwd: scratch,
      stdio: [...stdio, 'ignore'],
      env: { PATH: process.env.PATH, LC_ALL: 'C.UTF-8', TMPDIR: scratch, PYTHONDONTWRITEBYTECODE: '1' },
      timeout: 60_000,
    });
    for (const descriptor of stdio) closeSync(descriptor);
    if (error) throw error;

    if (status !== 0) return 'RE';
    return readFileSync(join(streams, 'output'), 'latin1').trim() === answer ? 'AC' : 'WA';
  });
}
