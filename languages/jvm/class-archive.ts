import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { hashParts } from '../../cache/hash.ts';
import { stampFile } from '../../cache/stamps.ts';
import type { Cache } from '../../cache/store.ts';
import { UserError } from '../../model/error.ts';
import { ask } from '../toolchain.ts';
import type { Jvm } from './runtime.ts';

const ARCHIVE_NAME = 'classes.jsa';
/** A jar's directory holds its files' names as plain text. */
const LIBRARY_CLASS =
  /kotlin\/(?:(?:collections|comparisons|io|jvm|math|ranges|sequences|text)\/[\w/]*)?[\w$]+(?=\.class)/g;

/**
 * Class data sharing: Kotlin's library, parsed and verified once rather than at every start. `jars` must open the
 * class path. Where the virtual machine cannot make an archive, the entry is left empty and no flag is given.
 */
export async function archiveKotlinClasses(
  cache: Cache,
  jvm: Jvm,
  jars: readonly string[],
): Promise<{ flags: string[]; readablePaths: string[] }> {
  const key = hashParts(jvm.identity, ...jars, ...jars.map(stampFile));
  const folder = await cache.store('class-archives', key, async (entry): Promise<void> => {
    const defaultListPath = join(jvm.home, 'lib', 'classlist');
    if (!existsSync(defaultListPath)) return;
    const names = new Set(
      jars.flatMap((jar): string[] => readFileSync(jar, 'latin1').match(LIBRARY_CLASS) ?? []),
    );
    const listPath = join(entry, 'classlist');
    writeFileSync(listPath, `${readFileSync(defaultListPath, 'utf8')}${[...names].join('\n')}\n`);
    const files = [
      `-XX:SharedClassListFile=${listPath}`,
      `-XX:SharedArchiveFile=${join(entry, ARCHIVE_NAME)}`,
    ];
    try {
      await ask(jvm.executable, ['-Xshare:dump', '-XX:-UsePerfData', ...files, '-cp', jars.join(delimiter)]);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      rmSync(join(entry, ARCHIVE_NAME), { force: true });
    }
  });
  const path = join(folder, ARCHIVE_NAME);
  return { flags: existsSync(path) ? [`-XX:SharedArchiveFile=${path}`] : [], readablePaths: [folder] };
}
