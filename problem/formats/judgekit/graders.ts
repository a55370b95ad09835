import { basename, resolve } from 'node:path';
import { UserError } from '../../../model/error.ts';
import { isFolder } from '../../../model/file-system.ts';
import type { Problem } from '../../../model/problem.ts';
import { SOURCE_ENDINGS } from '../../../model/source-endings.ts';
import type { FindProgram } from './groups.ts';
import type { ProblemFile } from './problem-file.ts';

export function readGraders(
  { settings: { grader = {} }, describePlace }: ProblemFile,
  folder: string,
  findProgram: FindProgram,
): Pick<Problem, 'solutionExtras' | 'hasGraders'> {
  const languages = Object.keys(SOURCE_ENDINGS);

  const entries = Object.entries(grader).map(([language, names]): [string, string[]] => {
    const keys = ['grader', language];
    if (!languages.includes(language))
      throw new UserError(
        `${describePlace(keys)} is not a language.`,
        `Choose from: ${languages.join(', ')}.`,
      );

    const paths = [names].flat().map((name): string => {
      // Only that it exists is asked. A link keeps its own name, by which the other files know it.
      findProgram(name, keys);
      const path = resolve(folder, name.replaceAll('\\', '/'));
      if (isFolder(path))
        throw new UserError(`${describePlace(keys)} names the folder ${name}.`, 'List its files.');
      return path;
    });
    if (new Set(paths.map((path) => basename(path))).size < paths.length)
      throw new UserError(
        `${describePlace(keys)} has two files of one name.`,
        'They are laid in one folder, so rename one.',
      );
    return [language, paths];
  });

  return { solutionExtras: Object.fromEntries(entries), ...(entries.length > 0 && { hasGraders: true }) };
}
