import { mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { errorCode, UserError } from '../model/error.ts';
import { removeFolder } from './remove-folder.ts';

function makeWorkFolder(): string {
  try {
    return realpathSync.native(mkdtempSync(join(tmpdir(), 'judgekit-')));
  } catch (error) {
    throw new UserError(
      `A temporary folder could not be made in ${tmpdir()} (${errorCode(error)}).`,
      'Set TMPDIR to a folder that can be written and has free space.',
    );
  }
}

/** Gives `work` a new temporary folder, and removes it however the work ends. */
export async function withWorkFolder<Result>(work: (workFolder: string) => Promise<Result>): Promise<Result> {
  const workFolder = makeWorkFolder();
  try {
    return await work(workFolder);
  } finally {
    removeFolder(workFolder);
  }
}
