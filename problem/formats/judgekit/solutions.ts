import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { readContentHead } from '../../../model/content.ts';
import type { KnownSolution } from '../../../model/problem.ts';
import type { Verdict } from '../../../model/result.ts';
import { suggestWord } from '../../../model/suggest.ts';
import { sortNaturally } from '../../case-files/natural-order.ts';
import { isStrayFile } from '../../case-files/pair.ts';

export interface SolutionFolders {
  readonly solutions: readonly KnownSolution[];
  readonly secretPaths: readonly string[];
  readonly notices: readonly string[];
}

/** How a solution in each folder must fail. It may pass its other cases. */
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

function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

function entriesOf(folder: string): string[] {
  return sortNaturally(
    readdirSync(folder).filter((name) => !isStrayFile(name) && !NOT_A_SOLUTION.test(name)),
    (name) => name,
  );
}

function namedGroups(path: string): string[] {
  if (isFolder(path)) return entriesOf(path).flatMap((name) => namedGroups(join(path, name)));
  const head = new TextDecoder().decode(readContentHead({ kind: 'file', path }, COMMENT_BYTES));
  return /judgekit-groups:(.*)/.exec(head)?.[1]?.match(/[\p{L}\p{N}][\p{L}\p{N}_.-]*/gu) ?? [];
}

function kindOf(folderName: string): string {
  return folderName.toLowerCase().replace(/[- ]/g, '_');
}

function solutionsIn(root: string, folderName: string, failures: readonly Verdict[]): KnownSolution[] {
  return entriesOf(join(root, folderName)).map((name) => ({
    name: `${folderName}/${name}`,
    source: { kind: 'path', path: join(root, folderName, name) },
    expectations: [{ cases: null, permitted: ['AC', ...failures], required: failures }],
    extraGroups: namedGroups(join(root, folderName, name)),
  }));
}

export function findSolutions(folder: string, referencePath: string | null): SolutionFolders {
  const rootName = readdirSync(folder).find(
    (name) => name.toLowerCase() === 'solutions' && isFolder(join(folder, name)),
  );
  if (rootName === undefined) return { solutions: [], secretPaths: [], notices: [] };
  const root = join(folder, rootName);
  const folderNames = entriesOf(root).filter((name) => isFolder(join(root, name)));
  const strays = entriesOf(root).filter(
    (name) => !folderNames.includes(name) && join(root, name) !== referencePath,
  );
  return {
    solutions: [...FAILURES_BY_FOLDER].flatMap(([kind, failures]) =>
      folderNames
        .filter((name) => kindOf(name) === kind)
        .flatMap((name) => solutionsIn(root, name, failures)),
    ),
    secretPaths: [root],
    notices: [
      ...folderNames
        .filter((name) => !FAILURES_BY_FOLDER.has(kindOf(name)))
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
