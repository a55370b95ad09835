import { existsSync, realpathSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { type Content, readContentHead } from '../../model/content.ts';
import { groupBy } from '../../model/group-by.ts';
import { isWithin } from '../../model/locations.ts';
import { type Group, NO_ANSWER_ENDING, type TestCase } from '../../model/problem.ts';
import { type CaseFiles, isStrayFile, pairCaseFiles, withoutExtension } from './pair.ts';
import { type FileTree, walkFiles } from './walk.ts';

export interface LooseCases {
  /** In natural order, each named by its path under the folder. */
  readonly cases: readonly TestCase[];
  readonly secretPaths: readonly string[];
  /** The files that belong to no case, relative to the folder. */
  readonly otherPaths: readonly string[];
}

/** The group of the cases that lie directly in the folder. */
const TOP_GROUP = 'cases';
const MARKER = new RegExp(`\\${NO_ANSWER_ENDING}$`, 'i');

export const CASE_FOLDER = /^tests?$/i;
export const NUMBERED_FOLDER = /^(test|case)?[-_ ]?\d+$/i;

/** A compiler's `a.out` is not the answer to `a.in`. */
function isCompilerOutput(folder: string, path: string): boolean {
  if (path !== 'a.out' && !path.endsWith('/a.out')) return false;
  return readContentHead({ kind: 'file', path: join(folder, path) }, 64).includes(0);
}

function getParent(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/**
 * A case's group is its folder. If that folder is only the `in/` beside an `out/`, or a numbered folder that
 * holds one case, the group is the folder above.
 */
function createGroupNamer(pairs: readonly CaseFiles[]): (input: string) => string {
  const counts = new Map<string, number>();
  for (const { input } of pairs) counts.set(getParent(input), (counts.get(getParent(input)) ?? 0) + 1);

  return (input: string): string => {
    const folder = getParent(input);
    const isLayout =
      /(^|\/)in(puts?)?$/i.test(folder) ||
      (counts.get(folder) === 1 && NUMBERED_FOLDER.test(posix.basename(folder)));
    return (isLayout ? getParent(folder) : folder) || TOP_GROUP;
  };
}

/**
 * Chooses what to hide from solutions. A folder that holds only cases is hidden whole. In any other folder
 * the case files are hidden one by one, so that programs there can still run.
 */
function findSecretPaths(
  folder: string,
  tree: FileTree,
  casePaths: ReadonlySet<string>,
  isWhole: boolean,
): string[] {
  const getTopEntry = (path: string): string => path.slice(0, path.indexOf('/') + 1) || path;
  const mixedTops = new Set(
    tree.paths.filter((path) => !casePaths.has(path) && !isStrayFile(path)).map(getTopEntry),
  );
  const holdsCurrentFolder = isWithin(process.cwd(), folder);
  const targets = tree.linkPaths
    .filter((path) => casePaths.has(path) && existsSync(join(folder, path)))
    .map((path) => realpathSync.native(join(folder, path)));
  if (isWhole && mixedTops.size === 0 && casePaths.size > 0 && !holdsCurrentFolder)
    return [folder, ...targets];

  const hidden = new Set(
    [...casePaths].map((path) => (mixedTops.has(getTopEntry(path)) ? path : getTopEntry(path))),
  );
  return [...[...hidden].map((path) => absolutePath(folder, path.replace(/\/$/, ''))), ...targets];
}

/** A faster `join`, which does not normalize each of perhaps 100,000 paths again. */
function absolutePath(folder: string, path: string): string {
  return (folder.endsWith(sep) ? folder : folder + sep) + (sep === '/' ? path : path.replaceAll('/', sep));
}

/**
 * Finds the cases in and below `folder`, an absolute path. `enters` chooses which of its own subfolders to
 * search.
 */
export function findLooseCases(folder: string, enters?: (name: string) => boolean): LooseCases {
  const tree = walkFiles(folder, enters);
  const pairs = pairCaseFiles(tree.paths.filter((path) => !isCompilerOutput(folder, path)));
  const nameGroup = createGroupNamer(pairs);
  const fileAt = (path: string): Content => ({ kind: 'file', path: absolutePath(folder, path) });
  const markers = tree.paths.filter((path) => MARKER.test(path));
  const markedStems = new Set(markers.map((path) => withoutExtension(path).toLowerCase()));
  const casePaths = new Set(
    pairs.flatMap(({ input, answer }) => (answer === null ? [input] : [input, answer])).concat(markers),
  );
  const readOrigin = ({ input, answer }: CaseFiles): TestCase['origin'] =>
    answer === null && markedStems.has(withoutExtension(input).toLowerCase())
      ? { kind: 'stored', input: fileAt(input), answer, isMarkedUnanswered: true }
      : { kind: 'stored', input: fileAt(input), answer: answer === null ? null : fileAt(answer) };

  return {
    cases: pairs.map((pair) => ({ name: pair.name, group: nameGroup(pair.input), origin: readOrigin(pair) })),
    secretPaths: findSecretPaths(folder, tree, casePaths, enters === undefined),
    otherPaths: tree.paths.filter((path) => !casePaths.has(path)),
  };
}

/** Gathers cases into default groups, in the order in which the groups first appear. */
export function groupStoredCases(cases: readonly TestCase[]): Group[] {
  const byGroup = groupBy(cases, ({ group }) => group);
  return [...byGroup].map(([name, members]) => ({ name, isDefault: true, cases: members, generated: null }));
}
