import { basename } from 'node:path';
import { readContentText } from '../../../model/content.ts';
import { UserError } from '../../../model/error.ts';
import { displayPath } from '../../../model/locations.ts';
import type { JudgeProgram, Judging, Protocol } from '../../../model/problem.ts';
import type { ProgramSource } from '../../../model/program.ts';
import { isSourceIn, type SourceLanguage } from '../../../model/source-endings.ts';
import { fileContent, unsupported } from '../../package/folder.ts';
import type { ProgramConfig } from './config.ts';
import type { HydroPackage } from './subtasks.ts';

/** By the part of Hydro's code for a language that comes before the dot. */
const LANGUAGES: ReadonlyMap<string, SourceLanguage> = new Map([
  ['bash', 'shell'],
  ['c', 'c'],
  ['cc', 'cpp'],
  ['cs', 'csharp'],
  ['go', 'go'],
  ['hs', 'haskell'],
  ['java', 'java'],
  ['js', 'javascript'],
  ['kt', 'kotlin'],
  ['pas', 'pascal'],
  ['php', 'php'],
  ['py', 'python'],
  ['py3', 'python'],
  ['rb', 'ruby'],
  ['rs', 'rust'],
]);

/** How a program of each protocol names what Hydro would give it: the solution's source, or a variable. */
const UNGIVEN: Partial<Readonly<Record<Protocol, RegExp>>> = {
  hydro:
    /\bHYDRO_(TESTCASE|MULTI_PASS|(TIME|MEMORY)_USAGE|LANG|USER|DOMAIN|RECORD|CONTEST)\b|(?<=["'/<] ?)user_code\b/,
  lemon: /\bHYDRO_(TESTCASE|(TIME|MEMORY)_USAGE|LANG|USER|DOMAIN|RECORD|CONTEST)\b/,
  syzoj: /(?<=["'](\.\/)?)code(?=["'])/,
};

function listExtraPaths({ files, path, config }: HydroPackage): string[] {
  return (config.judge_extra_files ?? []).map((extra) => files.require(extra, path));
}

/** Returns the language that `lang` states, unless the file's ending tells it already. */
function readLanguage(hydro: HydroPackage, { file, lang = 'auto' }: ProgramConfig): string | undefined {
  if (lang === 'auto') return undefined;
  if (lang === 'py.pypy3') return 'pypy';

  const language = lang === 'py.py2' ? undefined : LANGUAGES.get(lang.replace(/\..*/s, ''));
  if (language === undefined) throw unsupported(hydro.path, `${file} to be run in the language "${lang}"`);
  return isSourceIn(file, language) ? undefined : language;
}

export function readProgram(hydro: HydroPackage, program: ProgramConfig): ProgramSource {
  const [extraPaths, language] = [listExtraPaths(hydro), readLanguage(hydro, program)];
  return {
    kind: 'path',
    path: hydro.files.require(program.file, hydro.path),
    ...(extraPaths.length > 0 && { extraPaths }),
    ...(language !== undefined && { language }),
  };
}

function refuseUngiven(paths: readonly string[], protocol: Protocol): void {
  for (const path of paths) {
    const [name] = UNGIVEN[protocol]?.exec(readContentText(fileContent(path))) ?? [];
    if (name === undefined) continue;
    throw unsupported(
      path,
      name.startsWith('HYDRO_') ? `the variable ${name}` : `the solution's source (${name})`,
    );
  }
}

function readJudgeProgram(hydro: HydroPackage, program: ProgramConfig, protocol: Protocol): JudgeProgram {
  const extraPaths = listExtraPaths(hydro);
  const extraSources = extraPaths.filter(
    (path) => /\.h(pp)?$/.test(path) || isSourceIn(path, ...LANGUAGES.values()),
  );
  refuseUngiven([hydro.files.require(program.file, hydro.path), ...extraSources], protocol);

  // On Hydro, the program runs in the folder that holds the extra files.
  const files = Object.fromEntries(extraPaths.map((path) => [basename(path), fileContent(path)]));
  return { source: readProgram(hydro, program), protocol, ...(extraPaths.length > 0 && { files }) };
}

function requireProgram({ path, config }: HydroPackage, key: 'checker' | 'interactor'): ProgramConfig {
  const program = config[key];
  if (program?.file) return program;
  throw new UserError(
    `${displayPath(path)} needs a program as its ${key}, and names none.`,
    `Add "${key}: FILE".`,
  );
}

/** Reads what decides an output: a comparison, a checker or an interactor. */
export function readOutputJudging(hydro: HydroPackage): Partial<Judging> {
  const { type = 'default', checker_type: checkerType = 'default' } = hydro.config;
  if (type === 'interactive')
    return { interactor: readJudgeProgram(hydro, requireProgram(hydro, 'interactor'), 'hydro') };
  if (type !== 'default') throw unsupported(hydro.path, `a problem of the type "${type}"`);
  if (checkerType === 'default') return { comparison: { rules: 'hydro-default' } };
  if (checkerType === 'strict') return { comparison: { rules: 'hydro-strict' } };

  const checker = requireProgram(hydro, 'checker');
  if (checker.file.includes('.')) {
    const protocol =
      checkerType === 'testlib' ? 'hydro' : checkerType === 'kattis' ? 'hydro-kattis' : checkerType;
    return { checkers: [readJudgeProgram(hydro, checker, protocol)] };
  }

  if (checkerType !== 'testlib')
    throw unsupported(hydro.path, `testlib's ${checker.file} as a checker of the type ${checkerType}`);
  return { comparison: { rules: 'testlib', name: checker.file } };
}
