import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { constants, setPriority } from 'node:os';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { STAGING_FOLDER } from '../../cache/eviction.ts';
import { openCache } from '../../cache/store.ts';
import { cacheFolder, isWithin } from '../../model/locations.ts';
import { HEADERS_KIND, PRECOMPILE_TIMEOUT_MS, type PrecompiledHeader } from './precompiled-header.ts';

/** The whole life of a detached process. It reads only system headers, and writes only in the cache. */
async function precompile({
  key,
  words: [compiler = '', ...args],
  input = '',
  name,
  environment,
}: PrecompiledHeader): Promise<void> {
  setPriority(constants.priority.PRIORITY_LOW);
  // This process leads its own group, which holds the compiler's parts too.
  setTimeout(
    (): true => process.kill(process.platform === 'win32' ? process.pid : -process.pid, 'SIGKILL'),
    PRECOMPILE_TIMEOUT_MS,
  ).unref();
  const workFolder = mkdtempSync(join(cacheFolder(), STAGING_FOLDER, 'precompile-'));
  try {
    await openCache({ enabled: true, workFolder }).store(HEADERS_KIND, key, async (folder): Promise<void> => {
      if (isWithin(folder, workFolder)) throw new Error('The cache cannot be written.');
      const outputPath = join(folder, name);
      mkdirSync(dirname(outputPath));
      await execa(compiler, [...args, '-o', outputPath], {
        env: { ...environment, TMPDIR: workFolder },
        input,
        stdout: 'ignore',
        stderr: 'ignore',
      });
    });
  } finally {
    rmSync(workFolder, { recursive: true, force: true });
  }
}

void precompile(JSON.parse(process.argv[2] ?? ''));
