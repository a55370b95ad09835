import { basename } from 'node:path';
import type { Problem } from '../../../model/problem.ts';
import { isSourceIn, type SourceLanguage } from '../../../model/source-endings.ts';
import { refuseFolder, unsupported } from '../../package/folder.ts';
import type { PolygonPackage } from './assets.ts';
import { type Element, elementsAt, readAttribute } from './descriptor.ts';

type Graders = Pick<Problem, 'solutionExtras' | 'hasGraders'>;

/** By the first word of a source type. Polygon builds graders into solutions in these languages. */
const LANGUAGES = new Map<string, SourceLanguage>([
  ['cpp', 'cpp'],
  ['python', 'python'],
]);

/** Polygon starts this file in place of a Python solution, which it imports as `solution`. */
const PYTHON_ENTRY = 'main.py';

function listNames(resource: Element, path: string): string[] {
  return elementsAt(resource, path).map((element) => readAttribute(element, 'name'));
}

/** `for-types` lists source types, such as `cpp.*`, with semicolons between them. */
function readLanguages({ path }: PolygonPackage, resource: Element): SourceLanguage[] {
  const name = readAttribute(resource, 'path');
  const stage = listNames(resource, 'stages/stage').find((one) => one !== 'compile');
  if (stage !== undefined)
    throw unsupported(path, `${name} to be given to solutions at the stage "${stage}"`);

  return readAttribute(resource, 'for-types')
    .split(';')
    .map((type) => {
      const language = LANGUAGES.get(type.trim().split('.')[0] ?? '');
      if (language !== undefined) return language;
      throw unsupported(path, `the grader ${name} to be built into solutions of the type "${type}"`);
    });
}

/** Puts the entry first. Refuses files among which we would have to guess it. */
function orderFiles({ path }: PolygonPackage, language: SourceLanguage, paths: readonly string[]): string[] {
  if (language !== 'python') return [...paths];

  const entry = paths.find((one) => basename(one) === PYTHON_ENTRY);
  if (entry === undefined) throw unsupported(path, `Python graders without a ${PYTHON_ENTRY}`);
  return [entry, ...paths.filter((one) => one !== entry)];
}

/** Reads the resources that are built into solutions. */
export function readGraders(polygon: PolygonPackage): Graders {
  const { files, path, problem } = polygon;
  const pathsByLanguage = new Map<SourceLanguage, Set<string>>();
  for (const resource of elementsAt(problem, 'files/resources/file')) {
    if (!listNames(resource, 'assets/asset').includes('solution')) continue;
    for (const language of readLanguages(polygon, resource)) {
      const paths = pathsByLanguage.get(language) ?? new Set();
      paths.add(refuseFolder(files.require(readAttribute(resource, 'path'), path)));
      pathsByLanguage.set(language, paths);
    }
  }

  const entries = [...pathsByLanguage].map(
    ([language, paths]) => [language, orderFiles(polygon, language, [...paths])] as const,
  );
  // With headers alone, a solution is still a whole program, and may be in any language.
  const hasGraders = entries.some(([language, paths]) => paths.some((one) => isSourceIn(one, language)));
  return { solutionExtras: Object.fromEntries(entries), ...(hasGraders && { hasGraders }) };
}

/** Whether this solution would need a grader, and the package has none in its language. */
export function lacksGrader({ hasGraders, solutionExtras }: Graders, sourcePath: string): boolean {
  const hasOwn = [...LANGUAGES.values()].some(
    (language) => language in solutionExtras && isSourceIn(sourcePath, language),
  );
  return hasGraders === true && !hasOwn;
}
