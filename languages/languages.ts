import { extname } from 'node:path';
import { UserError } from '../model/error.ts';
import { RARE_TOOLCHAINS } from '../model/installed.ts';
import type { Language } from '../model/language.ts';
import { SOURCE_ENDINGS } from '../model/source-endings.ts';

type Row = Pick<Language, 'name' | 'title' | 'family'> & Partial<Language>;

export function completeRow(row: Row): Language {
  const lists = { aliases: [], extensions: [], programs: [], flags: [], runFlags: [], readablePaths: [] };
  return { ...lists, like: null, commands: null, ...row };
}

/** These runtimes take the encoding of their streams from the locale. */
const UTF8_LOCALE = { LC_ALL: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8' };

const ROWS: readonly Row[] = [
  {
    name: 'c',
    title: 'C',
    family: 'native',
    extensions: SOURCE_ENDINGS.c,
    programs: ['gcc', 'clang', 'cc'],
    flags: ['-O2', '-std=gnu17', '-DONLINE_JUDGE', '-lm'],
  },
  {
    name: 'cpp',
    title: 'C++',
    family: 'native',
    aliases: ['c++'],
    extensions: SOURCE_ENDINGS.cpp,
    programs: ['g++', 'clang++', 'c++'],
    flags: ['-O2', '-std=gnu++20', '-DONLINE_JUDGE'],
  },
  {
    name: 'python',
    title: 'Python',
    family: 'python',
    aliases: ['python3', 'python3numpy', 'py'],
    extensions: SOURCE_ENDINGS.python,
    // On Windows `python3` is often a link to the store, and a virtual environment has only `python`.
    programs: process.platform === 'win32' ? ['python', 'py', 'python3'] : ['python3', 'python'],
  },
  {
    name: 'pypy',
    title: 'PyPy',
    family: 'python',
    aliases: ['pypy3'],
    like: 'python',
    programs: ['pypy3', 'pypy'],
  },
  {
    name: 'java',
    title: 'Java',
    family: 'java',
    extensions: SOURCE_ENDINGS.java,
    programs: ['javac'],
    // Joining strings through invokedynamic costs a bootstrap at every start.
    flags: ['-encoding', 'UTF-8', '-proc:none', '-XDstringConcat=inline'],
    runFlags: ['-DONLINE_JUDGE=true'],
  },
  {
    name: 'kotlin',
    title: 'Kotlin',
    family: 'kotlin',
    extensions: SOURCE_ENDINGS.kotlin,
    programs: ['kotlinc'],
    flags: ['-nowarn'],
    runFlags: ['-DONLINE_JUDGE=true'],
  },
  {
    name: 'rust',
    title: 'Rust',
    family: 'rust',
    extensions: SOURCE_ENDINGS.rust,
    programs: ['rustc'],
    flags: ['-O', '--edition=2021'],
  },
  { name: 'go', title: 'Go', family: 'go', extensions: SOURCE_ENDINGS.go, programs: ['go'] },
  {
    name: 'javascript',
    title: 'JavaScript',
    family: 'node',
    aliases: ['js', 'node'],
    extensions: SOURCE_ENDINGS.javascript,
    programs: [process.execPath],
  },
  {
    name: 'typescript',
    title: 'TypeScript',
    family: 'node',
    aliases: ['ts'],
    extensions: SOURCE_ENDINGS.typescript,
    programs: [process.execPath],
  },
  {
    name: 'shell',
    title: 'Shell',
    family: 'plain',
    aliases: ['bash', 'sh'],
    extensions: SOURCE_ENDINGS.shell,
    programs: ['bash', 'sh'],
  },
  {
    name: 'csharp',
    title: 'C#',
    family: 'plain',
    aliases: ['c#', 'cs'],
    extensions: SOURCE_ENDINGS.csharp,
    programs: [RARE_TOOLCHAINS.csharp[0]],
    flags: ['-optimize+', '-unsafe', '-define:ONLINE_JUDGE', '-r:System.Numerics'],
    commands: {
      compile: ['{program}', '-codepage:utf8', '{flags}', '-out:program.exe', '{units}'],
      run: [RARE_TOOLCHAINS.csharp[1], '{runFlags}', '{folder}/program.exe'],
    },
    // Mono would keep its counters in /dev/shm.
    habits: { environment: { ...UTF8_LOCALE, MONO_DISABLE_SHARED_AREA: '1' } },
  },
  {
    name: 'ruby',
    title: 'Ruby',
    family: 'plain',
    aliases: ['rb'],
    extensions: SOURCE_ENDINGS.ruby,
    programs: RARE_TOOLCHAINS.ruby,
    commands: { compile: null, run: ['{program}', '{runFlags}', '{source}'] },
    habits: {
      syntaxCheck: ['{program}', '--disable-gems', '-c', '{source}'],
      importPattern: String.raw`\brequire_relative[\s(]*['"]([^'"]+)`,
      environment: { ...UTF8_LOCALE, RUBY_THREAD_VM_STACK_SIZE: '{stackBytes}' },
      systemPaths: ['/var/lib/gems'],
    },
  },
  {
    name: 'php',
    title: 'PHP',
    family: 'plain',
    extensions: SOURCE_ENDINGS.php,
    programs: RARE_TOOLCHAINS.php,
    // PHP's own memory limit would end a program that is within the problem's.
    runFlags: ['-dmemory_limit=-1', '-ddisplay_errors=stderr', '-dlog_errors=0'],
    commands: { compile: null, run: ['{program}', '{runFlags}', '{source}'] },
    habits: { syntaxCheck: ['{program}', '{runFlags}', '-l', '{source}'] },
  },
  {
    name: 'pascal',
    title: 'Pascal',
    family: 'plain',
    aliases: ['pas'],
    extensions: SOURCE_ENDINGS.pascal,
    programs: RARE_TOOLCHAINS.pascal,
    flags: ['-O2', '-dONLINE_JUDGE'],
    commands: {
      compile: ['{program}', '-l-', '-v0', '-ve', '{flags}', '-o{binary}', '{source}'],
      run: ['{binary}'],
    },
    habits: { importPattern: String.raw`\buses\s([\w\s,]+)` },
  },
  {
    name: 'ocaml',
    title: 'OCaml',
    family: 'plain',
    aliases: ['ml'],
    extensions: SOURCE_ENDINGS.ocaml,
    programs: RARE_TOOLCHAINS.ocaml,
    flags: ['-I', '+unix', '-I', '+str', 'unix.cmxa', 'str.cmxa'],
    commands: { compile: ['{program}', '{flags}', '-o', '{binary}', '{units}'], run: ['{binary}'] },
    habits: {},
  },
  {
    name: 'haskell',
    title: 'Haskell',
    family: 'plain',
    aliases: ['hs'],
    extensions: SOURCE_ENDINGS.haskell,
    programs: RARE_TOOLCHAINS.haskell,
    flags: ['-O2'],
    commands: { compile: ['{program}', '-v0', '{flags}', '-o', '{binary}', '{units}'], run: ['{binary}'] },
    habits: {
      importPattern: String.raw`^import\s+(?:qualified\s+)?([\w.]+)`,
      environment: UTF8_LOCALE,
      systemPaths: ['/var/lib/ghc'],
    },
  },
];

export const BUILT_IN_LANGUAGES: readonly Language[] = ROWS.map(completeRow);

export function findLanguage(languages: readonly Language[], name: string): Language {
  const wanted = name.toLowerCase();
  const language =
    languages.find((row): boolean => row.name === wanted) ??
    languages.find(({ aliases }): boolean => aliases.includes(wanted));
  if (language !== undefined) return language;
  throw new UserError(
    `There is no language "${name}".`,
    `Choose from ${languages.map((row): string => row.name).join(', ')}, or add it to the file that \`judgekit doctor\` names.`,
  );
}

/** Letter case matters only where it tells two rows apart, as with `.c` and `.C`. A later row wins. */
export function detectLanguage(languages: readonly Language[], path: string): Language | null {
  const having = (extension: string): Language | undefined =>
    languages.findLast(({ extensions }): boolean => extensions.includes(extension));
  return having(extname(path)) ?? having(extname(path).toLowerCase()) ?? null;
}

/** Headers, and other code that is no program of its own. */
const OTHER_CODE = /\.(h|hh|hpp|hxx|h\+\+|inc|inl|ipp|tcc|tpp|[jt]sx|ipynb|mli)$/i;

/** Whether it is the source of a language that has no built-in row. */
export function isInUnknownLanguage(path: string): boolean {
  return /\.(lua|pl|scala|swift)$/i.test(path);
}

export function isSource(languages: readonly Language[], path: string): boolean {
  return OTHER_CODE.test(path) || isInUnknownLanguage(path) || detectLanguage(languages, path) !== null;
}

/** Whether one row can build the other's files. */
export function areRelated(left: Language, right: Language): boolean {
  if (left.family !== right.family) return false;
  return left.family !== 'plain' || (left.like ?? left.name) === (right.like ?? right.name);
}
