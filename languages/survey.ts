import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tryStat } from '../cache/stamps.ts';
import type { Cache } from '../cache/store.ts';
import { UserError } from '../model/error.ts';
import type { ToolchainStatus } from '../model/host.ts';
import { goToolchain } from './go.ts';
import { jvmBehind } from './jvm.ts';
import { kotlinToolchain } from './kotlin.ts';
import { loadLanguages } from './language-table.ts';
import type { Family, Language } from './languages.ts';
import { nativeToolchain } from './native-toolchain.ts';
import { pythonToolchain } from './python-toolchain.ts';
import { rustToolchain } from './rust.ts';
import { findProgram } from './search-path.ts';
import { ask, plainToolchain } from './toolchain.ts';

type Survey = (
  cache: Cache,
  language: Language,
  workFolder: string,
) => Promise<{ executable: string; version: string }>;

const surveyPlain: Survey = async (cache, language) => {
  const { executable } = await plainToolchain(cache, findProgram(language));
  // Not every shell can say its version.
  const { stdout } = await ask(executable, ['--version']).catch(() => ({ stdout: '' }));
  return { executable, version: /\d+\.[\d.]+/.exec(stdout)?.[0] ?? '' };
};

const SURVEYS: Readonly<Record<Family, Survey>> = {
  async native(cache, language, workFolder) {
    const { executable, version, staticFlags } = await nativeToolchain(cache, workFolder, language);
    return { executable, version: `${version}, ${staticFlags.length > 0 ? 'static' : 'dynamic'} linking` };
  },
  python: (cache, language) => pythonToolchain(cache, findProgram(language)),
  java: (cache, language) => jvmBehind(cache, findProgram(language)),
  async kotlin(cache, language) {
    const { executable, home, jvm } = await kotlinToolchain(cache, language);
    const versionPath = join(home, 'build.txt');
    const version = tryStat(versionPath) === null ? '' : ` ${readFileSync(versionPath, 'utf8').trim()}`;
    return { executable, version: `Kotlin${version} on ${jvm.version}` };
  },
  rust: rustToolchain,
  go: goToolchain,
  node: surveyPlain,
  shell: surveyPlain,
  async custom(_, { title, commands }) {
    const names = [commands?.compile?.[0], commands?.run[0]].filter(
      (name) => name !== undefined && !name.includes('{'),
    );
    const [executable = ''] = names.map((name = ''): string => findProgram({ title, programs: [name] }));
    return { executable, version: '' };
  },
};

/** Every row of the language table, with the toolchain that a build would use. */
export async function surveyToolchains(cache: Cache, workFolder: string): Promise<ToolchainStatus[]> {
  return Promise.all(
    (await loadLanguages(cache)).map(async (language): Promise<ToolchainStatus> => {
      const row = { language: language.name, extensions: language.extensions };
      try {
        const { executable, version } = await SURVEYS[language.family](cache, language, workFolder);
        return { ...row, executable, version: version || null, fault: null };
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        return { ...row, executable: null, version: null, fault: error.message };
      }
    }),
  );
}
