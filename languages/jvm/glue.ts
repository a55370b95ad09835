import { dirname, join } from 'node:path';
import { hashParts } from '../../cache/hash.ts';
import { stampFile } from '../../cache/stamps.ts';
import type { Cache } from '../../cache/store.ts';
import { keepUserError, UserError } from '../../model/error.ts';
import { locateGlue, readGlue } from '../glue.ts';
import { findOnPath } from '../search-path.ts';
import { ask } from '../toolchain.ts';

const JAVAC_FLAGS: readonly string[] = [
  ...['-J-XX:TieredStopAtLevel=1', '-J-XX:+UseSerialGC', '-J-XX:-UsePerfData'],
  ...['-proc:none', '-XDstringConcat=inline'],
];

/** The folder of the classes of these glue files. Null where there is no javac, as beside a runtime that only Kotlin uses. */
export async function compileGlue(
  cache: Cache,
  javaPath: string,
  names: readonly string[],
): Promise<string | null> {
  const javac = findOnPath(join(dirname(javaPath), 'javac'));
  if (javac === null) return null;

  const key = hashParts(javac, stampFile(javac), ...names.map(readGlue));
  const stored = await cache
    .store('jvm-glue', key, async (folder): Promise<void> => {
      await ask(javac, [...JAVAC_FLAGS, '-cp', folder, '-d', folder, ...names.map(locateGlue)]);
    })
    .catch(keepUserError);
  return stored instanceof UserError ? null : stored;
}
