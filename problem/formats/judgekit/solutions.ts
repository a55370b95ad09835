import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readContentHead } from '../../../model/content.ts';
import { isFolder } from '../../../model/file-system.ts';
import type { KnownSolution } from '../../../model/problem.ts';
import type { Verdict } from '../../../model/result.ts';
import { suggestWord } from '../../../model/suggest.ts';
import { sortNaturally } from '../../case-files/natural-order.ts';
import { isStrayFile } from '../../case-files/pair.ts';
import { walkFiles } from '../../case-files/walk.ts';

export interface SolutionFolders {
  readonly solutions: readonly KnownSolution[];
  readonly secretPaths: readonly string[];
  readonly notices: readonly string[];
}

/** A solution in each folder must get one of these verdicts on some case. It may pass the other cases. */
const FAILURES_BY_FOLDER: ReadonlyMap<string, readonly Verdict[]> = new Map([
  ['accepted', []],
  ['wrong_answer', ['WA']],
  ['time_limit_exceeded', ['TLE']],
  ['run_time_error', ['RE', 'MLE']],
  ['memory_limit_exceeded', ['MLE']],
  ['output_limit_exceeded', ['OLE']],
  ['compile_error', ['CE']],
]);

const NOT_A_SOLUTION = /^_|\.(h|hh|hpp|hxx|inc|d\.ts|md|txt|json|in|out|ans|o|class|pyc)$/i;
const COMMENT_BYTES = 16 * 1024;

function mayBeSolution(name: string): boolean {
  return !isStrayFile(name) && !NOT_A_SOLUTION.test(name);
}

function listCandidates(folder: string): string[] {
  return sortNaturally(readdirSync(folder).filter(mayBeSolution), (name) => name);
}

/** The source files of a solution, which is one file or a folder of them. */
function listSources(path: string): string[] {
  if (!isFolder(path)) return [path];
  const names = walkFiles(path).paths.filter((name) => name.split('/').every(mayBeSolution));
  return sortNaturally(names, (name) => name).map((name) => join(path, name));
}

/** Reads the opt-in groups that a source file asks for in a `judgekit-groups:` comment. */
function readExtraGroups(path: string): string[] {
  const head = new TextDecoder().decode(readContentHead({ kind: 'file', path }, COMMENT_BYTES));
  return /judgekit-groups:(.*)/.exec(head)?.[1]?.match(/[\p{L}\p{N}][\p{L}\p{N}_.-]*/gu) ?? [];
}

function normalizeFolderName(folderName: string): string {
  return folderName.toLowerCase().replace(/[- ]/g, '_');
}

function listSolutions(root: string, folderName: string, failures: readonly Verdict[]): KnownSolution[] {
  return listCandidates(join(root, folderName)).map((name) => ({
    name: `${folderName}/${name}`,
    source: { kind: 'path', path: join(root, folderName, name) },
    expectations: [{ cases: null, permitted: ['AC', ...failures], required: failures }],
    extraGroups: listSources(join(root, folderName, name)).flatMap(readExtraGroups),
  }));
}

export function findSolutions(folder: string, referencePath: string | null): SolutionFolders {
  const rootName = readdirSync(folder).find(
    (name) => name.toLowerCase() === 'solutions' && isFolder(join(folder, name)),
  );
  if (rootName === undefined) return { solutions: [], secretPaths: [], notices: [] };

  const root = join(folder, rootName);
  const folderNames = listCandidates(root).filter((name) => isFolder(join(root, name)));
  const strays = listCandidates(root).filter(
    (name) => !folderNames.includes(name) && join(root, name) !== referencePath,
  );

  return {
    solutions: [...FAILURES_BY_FOLDER].flatMap(([kind, failures]) =>
      folderNames
        .filter((name) => normalizeFolderName(name) === kind)
        .flatMap((name) => listSolutions(root, name, failures)),
    ),
    secretPaths: [root],
    notices: [
      ...folderNames
        .filter((name) => !FAILURES_BY_FOLDER.has(normalizeFolderName(name)))
        .map(
          (name) =>
            `${rootName}/${name} names no verdict, so it is not verified. ${suggestWord(name, [...FAILURES_BY_FOLDER.keys()])}`,
        ),
      ...strays.map(
        (name) =>
          `${rootName}/${name} is not verified. Move it to the folder of its verdict, such as ${rootName}/accepted/.`,
      ),
    ],
  };
}
