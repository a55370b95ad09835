import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { hashParts } from '../../cache/hash.ts';
import { stampFile } from '../../cache/stamps.ts';
import type { Cache } from '../../cache/store.ts';
import { UserError } from '../../model/error.ts';
import { findOnPath } from '../search-path.ts';
import { ask } from '../toolchain.ts';

/** The folder of the classes of a source of ours. Null where there is no javac, as beside a runtime that only Kotlin uses. */
export async function compileGlue(cache: Cache, javaPath: string, path: string): Promise<string | null> {
  const javac = findOnPath(join(dirname(javaPath), 'javac'));
  if (javac === null) return null;

  const key = hashParts(javac, stampFile(javac), readFileSync(path, 'utf8'));
  try {
    return await cache.store('jvm-glue', key, async (folder): Promise<void> => {
      const ownFlags = ['-J-XX:TieredStopAtLevel=1', '-J-XX:+UseSerialGC', '-J-XX:-UsePerfData'];
      await ask(javac, [
        ...ownFlags,
        '-proc:none',
        '-XDstringConcat=inline',
        '-cp',
        folder,
        '-d',
        folder,
        path,
      ]);
    });
  } catch (error) {
    if (error instanceof UserError) return null;
    throw error;
  }
}
