import { readdirSync, realpathSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { UserError } from '../model/error.ts';
import { suggestWord } from '../model/suggest.ts';
import { builtInFolder, builtInNames } from './built-in.ts';
import type { OpenedProblem } from './empty.ts';
import type { Format, Surroundings } from './format.ts';
import { COMPANION_EXTENSION } from './formats/loose/companion.ts';
import { type Reach, readCompanionProblem, readLooseProblem } from './formats/loose/read.ts';
import { PACKAGE_FORMATS } from './formats/recognize.ts';

/** The first that recognises a folder reads it. A folder that none does is one of loose cases. */
const FORMATS: readonly Format[] = [
  {
    recognises: (names) => names.has('judgekit.yaml') || names.has('judgekit.yml'),
    read: async (folder) => (await import('./formats/judgekit/read.ts')).readNativeProblem(folder),
  },
  ...PACKAGE_FORMATS,
];

async function openFolder(
  folder: string,
  reach: Reach,
  solutionPaths: readonly string[],
  surroundings: Surroundings,
): Promise<OpenedProblem> {
  const names = new Set(readdirSync(folder).map((name) => name.toLowerCase()));
  const format = FORMATS.find(({ recognises }) => recognises(names, folder));
  return format === undefined
    ? readLooseProblem(folder, reach, solutionPaths)
    : format.read(folder, surroundings);
}

async function openFile(name: string, surroundings: Surroundings): Promise<OpenedProblem> {
  const path = realpathSync.native(name);
  if (COMPANION_EXTENSION.test(path)) return readCompanionProblem(path);
  if (/\.(ya?ml|xml)$/i.test(path)) return openFolder(dirname(path), 'everywhere', [], surroundings);
  if (/\.(zip|kpp)$/i.test(name)) {
    const { readZip } = await import('./zip/read.ts');
    return readZip(path, surroundings.workFolder, (folder) =>
      openFolder(folder, 'everywhere', [], surroundings),
    );
  }
  throw new UserError(
    `${name} is not a problem.`,
    'Name a folder, a zip, a Competitive Companion file or a built-in problem.',
  );
}

/**
 * `name` is a built-in problem, a folder or a file; without it, the current folder is meant.
 * `solutionPaths` choose among the problems that cph saved in one folder. A package's links may lead to `allowedPaths`.
 */
export async function openProblem(
  name: string | undefined,
  workFolder: string,
  solutionPaths: readonly string[] = [],
  allowedPaths: readonly string[] = [],
): Promise<OpenedProblem> {
  const surroundings: Surroundings = { workFolder, allowedPaths };
  if (name === undefined) return openFolder(process.cwd(), 'nearby', solutionPaths, surroundings);
  const isBare = !/[/\\.]/.test(name);
  if (isBare && builtInNames().includes(name)) {
    return openFolder(builtInFolder(name), 'everywhere', [], surroundings);
  }
  const status = statSync(name, { throwIfNoEntry: false });
  if (status === undefined) {
    throw new UserError(
      `There is no ${isBare ? 'built-in problem, ' : ''}folder or file named "${name}".`,
      isBare ? suggestWord(name, builtInNames()) : 'Check the path.',
    );
  }
  if (!status.isDirectory()) return openFile(name, surroundings);
  return openFolder(realpathSync.native(name), 'everywhere', solutionPaths, surroundings);
}
