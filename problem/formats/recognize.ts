import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readContentHead } from '../../model/content.ts';
import type { Format, Surroundings } from '../format.ts';
import type { PackageFolder } from '../package/folder.ts';

const SNIFFED_BYTES = 64 * 1024;
const LUOGU_ENTRY =
  /\.(in|out|ans)["']?\s*:[\s{]+(#[^\n]*\n\s*)*["']?(timeLimit|memoryLimit|score|subtaskId|isPretest)\b/i;
const HYDRO_KEY =
  /(^|^\{\s*)["']?((time|memory)["']?\s*:\s*["']?[\d.]+[a-z]{0,2}\b|(subtasks|cases|checker_type|interactor)["']?\s*:|type["']?\s*:\s*["']?(default|interactive|communication|submit_answer|objective|remote_judge)\b)/im;
/** Enough only beside inputs. A file that is not UTF-8 counts too, so that it is refused and not passed over. */
const HYDRO_WEAK_KEY =
  /^[ \t]*(time|memory|subtasks|filename|checker\w*|validator|langs|multi_pass|\w+_extra_files|\w+_limit_rate)\s*:|\0/im;
const HYDRO_INI = /^(?:[^|\r\n]+\|){3}\s*\d/m;

/** Names such as config.yaml are common, so what the file holds must tell. */
function holds(folder: string, names: ReadonlySet<string>, name: string, pattern: RegExp): boolean {
  const spelling = names.has(name)
    ? readdirSync(folder, { withFileTypes: true }).find((entry) => entry.name.toLowerCase() === name)
    : undefined;
  if (spelling === undefined || spelling.isDirectory() || !existsSync(join(folder, spelling.name)))
    return false;
  return pattern.test(
    new TextDecoder().decode(
      readContentHead({ kind: 'file', path: join(folder, spelling.name) }, SNIFFED_BYTES),
    ),
  );
}

function configHolds(folder: string, names: ReadonlySet<string>, pattern: RegExp): boolean {
  return holds(folder, names, 'config.yaml', pattern) || holds(folder, names, 'config.yml', pattern);
}

function hasInputs(names: ReadonlySet<string>): boolean {
  return [...names].some((name) => name.endsWith('.in'));
}

async function openPackage(folder: string, { allowedPaths }: Surroundings): Promise<PackageFolder> {
  return new (await import('../package/folder.ts')).PackageFolder(folder, allowedPaths);
}

/** Other judges' formats, the surest signs first. */
export const PACKAGE_FORMATS: readonly Format[] = [
  {
    recognises: (names) => names.has('problem.xml'),
    read: async (folder, surroundings) =>
      (await import('./polygon/read.ts')).readPolygon(await openPackage(folder, surroundings)),
  },
  {
    recognises: (names, folder) =>
      (names.has('problem.yaml') &&
        !names.has('testdata') &&
        ['data', 'generators', 'submissions'].some((name) => names.has(name))) ||
      names.has('domjudge-problem.ini') ||
      (names.has('data') && existsSync(join(folder, 'data', 'secret'))),
    read: async (folder, surroundings) =>
      (await import('./kattis/read.ts')).readKattis(await openPackage(folder, surroundings)),
  },
  {
    recognises: (names, folder) =>
      (names.has('problem.yaml') && names.has('testdata')) ||
      configHolds(folder, names, HYDRO_KEY) ||
      (configHolds(folder, names, HYDRO_WEAK_KEY) && hasInputs(names)) ||
      holds(folder, names, 'config.ini', HYDRO_INI),
    read: async (folder, surroundings) =>
      (await import('./hydro/read.ts')).readHydro(await openPackage(folder, surroundings)),
  },
  {
    recognises: (names, folder) =>
      configHolds(folder, names, LUOGU_ENTRY) ||
      (holds(folder, names, 'checker.cpp', /testlib\.h/) &&
        hasInputs(names) &&
        !names.has('test') &&
        !names.has('tests')),
    read: async (folder, surroundings) =>
      (await import('./luogu/read.ts')).readLuogu(await openPackage(folder, surroundings)),
  },
];
