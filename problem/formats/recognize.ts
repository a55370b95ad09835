import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readHeadText } from '../../model/content.ts';
import type { OpenedProblem } from '../empty.ts';
import type { PackageFolder } from '../package/folder.ts';
import { isCommonName, isSourceFile, readStem, startsWithName } from './loose/names.ts';

/** `allowedPaths` are where a package's links may lead, apart from the package itself and its repository. */
type Reader = (folder: string, allowedPaths: readonly string[]) => Promise<OpenedProblem>;

interface Format {
  /** `names` are the folder's entries, in lower case. */
  readonly recognizes: (names: ReadonlySet<string>, folder: string) => boolean;
  /** Imports the reader only when it is called, so that a run loads no other format's code. */
  readonly read: Reader;
}

const SNIFFED_BYTES = 64 * 1024;
const LUOGU_ENTRY =
  /\.(in|out|ans)["']?\s*:[\s{]+(#[^\n]*\n\s*)*["']?(timeLimit|memoryLimit|score|subtaskId|isPretest)\b/i;
const HYDRO_KEY =
  /(^|^\{\s*)["']?((time|memory)["']?\s*:\s*["']?[\d.]+[a-z]{0,2}\b|(subtasks|cases|checker_type|interactor)["']?\s*:|type["']?\s*:\s*["']?(default|interactive|communication|submit_answer|objective|remote_judge)\b)/im;
/**
 * Other programs use these keys too, so they mean Hydro only in a folder that has inputs. A zero byte also
 * matches, so that a UTF-16 file gets an error and is not silently ignored.
 */
const HYDRO_WEAK_KEY =
  /^[ \t]*(time|memory|subtasks|filename|checker\w*|validator|langs|multi_pass|\w+_extra_files|\w+_limit_rate)\s*:|\0/im;
const LIBRARY_CHECKER_KEY = /^[ \t]*(timelimit\s*=|\[\[\s*tests\s*\]\])/m;
const HYDRO_INI = /^(?:[^|\r\n]+\|){3}\s*\d/m;

/**
 * Whether the file exists and its start matches. A name such as config.yaml is too common to tell a format
 * by.
 */
function holds(folder: string, names: ReadonlySet<string>, name: string, pattern: RegExp): boolean {
  const spelling = names.has(name)
    ? readdirSync(folder, { withFileTypes: true }).find((entry) => entry.name.toLowerCase() === name)
    : undefined;
  if (spelling === undefined || spelling.isDirectory() || !existsSync(join(folder, spelling.name)))
    return false;

  // Without its zero bytes and its BOM, a file in UTF-16 is recognized too, and its reader then names the cause.
  const head = readHeadText({ kind: 'file', path: join(folder, spelling.name) }, SNIFFED_BYTES);
  const text = head.replace(/\r\n?/g, '\n');
  return pattern.test(text) || pattern.test(text.replace(/[\0\ufffd]/g, ''));
}

function configHolds(folder: string, names: ReadonlySet<string>, pattern: RegExp): boolean {
  return holds(folder, names, 'config.yaml', pattern) || holds(folder, names, 'config.yml', pattern);
}

/** `names` are a folder's entries, in lower case. */
export function hasProblemYaml(names: ReadonlySet<string>): boolean {
  return names.has('problem.yaml') || names.has('problem.yml');
}

function hasInputs(names: ReadonlySet<string>): boolean {
  return [...names].some((name) => name.endsWith('.in'));
}

/** Whether it holds an interactor, or the cases of several sources. Luogu's reader would take no notice of either. */
function isWorkFolder(names: ReadonlySet<string>): boolean {
  const stems = new Set([...names].filter(isSourceFile).map(readStem));
  const inputs = [...names].filter((name) => name.endsWith('.in'));
  const owners = [...stems].filter(
    (stem) => !isCommonName(stem) && inputs.some((name) => startsWithName(name, stem)),
  );
  return owners.length > 1 || stems.has('interactor');
}

async function openPackage(folder: string, allowedPaths: readonly string[]): Promise<PackageFolder> {
  return new (await import('../package/folder.ts')).PackageFolder(folder, allowedPaths);
}

/** The first format that recognizes a folder reads it, so those with the surest signs come first. */
const FORMATS: readonly Format[] = [
  {
    recognizes: (names) => names.has('judgekit.yaml') || names.has('judgekit.yml'),
    read: async (folder, allowedPaths) =>
      (await import('./judgekit/read.ts')).readNativeProblem(folder, allowedPaths),
  },
  {
    recognizes: (names) => names.has('problem.xml'),
    read: async (folder, allowedPaths) =>
      (await import('./polygon/read.ts')).readPolygon(await openPackage(folder, allowedPaths)),
  },
  {
    recognizes: (names, folder) =>
      names.has('info.toml') && (names.has('gen') || holds(folder, names, 'info.toml', LIBRARY_CHECKER_KEY)),
    read: async (folder, allowedPaths) =>
      (await import('./library-checker/read.ts')).readLibraryChecker(await openPackage(folder, allowedPaths)),
  },
  {
    recognizes: (names, folder) =>
      (hasProblemYaml(names) &&
        !names.has('testdata') &&
        ['data', 'generators', 'submissions'].some((name) => names.has(name))) ||
      names.has('domjudge-problem.ini') ||
      (names.has('data') && existsSync(join(folder, 'data', 'secret'))),
    read: async (folder, allowedPaths) =>
      (await import('./kattis/read.ts')).readKattis(await openPackage(folder, allowedPaths)),
  },
  {
    recognizes: (names, folder) =>
      (hasProblemYaml(names) && names.has('testdata')) ||
      configHolds(folder, names, HYDRO_KEY) ||
      (configHolds(folder, names, HYDRO_WEAK_KEY) && hasInputs(names)) ||
      holds(folder, names, 'config.ini', HYDRO_INI),
    read: async (folder, allowedPaths) =>
      (await import('./hydro/read.ts')).readHydro(await openPackage(folder, allowedPaths)),
  },
  {
    recognizes: (names, folder) =>
      configHolds(folder, names, LUOGU_ENTRY) ||
      (holds(folder, names, 'checker.cpp', /testlib\.h/) &&
        hasInputs(names) &&
        !names.has('test') &&
        !names.has('tests') &&
        !isWorkFolder(names)),
    read: async (folder, allowedPaths) =>
      (await import('./luogu/read.ts')).readLuogu(await openPackage(folder, allowedPaths)),
  },
];

/** Returns undefined for a folder in none of these formats, which is then read as loose cases. */
export function findReader(folder: string): Reader | undefined {
  const names = new Set(readdirSync(folder).map((name) => name.toLowerCase()));
  return FORMATS.find(({ recognizes }) => recognizes(names, folder))?.read;
}
