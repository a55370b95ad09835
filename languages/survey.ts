import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tryStat } from '../cache/stamps.ts';
import type { Cache } from '../cache/store.ts';
import { UserError } from '../model/error.ts';
import type { ToolchainStatus } from '../model/host.ts';
import type { Family, Language } from '../model/language.ts';
import { findGoToolchain } from './go.ts';
import { adviseInstalling } from './install-advice.ts';
import type { ProbeContext } from './job.ts';
import { findKotlinToolchain } from './jvm/kotlin.ts';
import { findJvm } from './jvm/runtime.ts';
import { loadLanguages } from './language-table.ts';
import { findNativeToolchain } from './native/toolchain.ts';
import { findPythonToolchain } from './python/toolchain.ts';
import { findRustToolchain } from './rust.ts';
import { findCommandProgram, findProgram } from './search-path.ts';
import { ask, findPlainToolchain } from './toolchain.ts';

type Survey = (context: ProbeContext, language: Language) => Promise<{ executable: string; version: string }>;

const surveyPlain: Survey = async (context, language) => {
  const { executable } = await findPlainToolchain(context, findProgram(language));
  // Not every shell can say its version.
  const { stdout } = await ask(executable, ['--version']).catch(() => ({ stdout: '' }));
  return { executable, version: /\d+\.[\d.]+/.exec(stdout)?.[0] ?? '' };
};

const SURVEYS: Readonly<Record<Family, Survey>> = {
  native: findNativeToolchain,
  python: (context, language) => findPythonToolchain(context, findProgram(language)),
  java: (context, language) => findJvm(context, findProgram(language)),
  async kotlin(context, language) {
    const { executable, home, jvm } = await findKotlinToolchain(context, language);
    const versionPath = join(home, 'build.txt');
    const version = tryStat(versionPath) === null ? '' : ` ${readFileSync(versionPath, 'utf8').trim()}`;
    return { executable, version: `Kotlin${version} on ${jvm.version}` };
  },
  rust: findRustToolchain,
  go: findGoToolchain,
  node: surveyPlain,
  async plain(context, language) {
    const { commands } = language;
    if (commands === null) return surveyPlain(context, language);
    const words = [...(commands.compile?.slice(0, 1) ?? []), ...commands.run.slice(0, 1)];
    const [executable = ''] = words.flatMap((word) => findCommandProgram(language, word) ?? []);
    return { executable, version: '' };
  },
};

/** Every row of the language table, or the one named, with the toolchain that a build would use. */
export async function surveyToolchains(
  cache: Cache,
  workFolder: string,
  onlyName?: string,
): Promise<ToolchainStatus[]> {
  const context = { cache, workFolder, probesUnderWay: new Map() };
  const languages = (await loadLanguages(cache)).filter(({ name }) => name === (onlyName ?? name));
  return Promise.all(
    languages.map(async (language): Promise<ToolchainStatus> => {
      const row = { language: language.name, extensions: language.extensions };
      try {
        const { executable, version } = await SURVEYS[language.family](context, language);
        return { ...row, executable, version: version || null, fault: null, advice: null };
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        const advice = adviseInstalling(language.programs[0] ?? '');
        return { ...row, executable: null, version: null, fault: error.message, advice };
      }
    }),
  );
}
