// Sources that have another job than solving the problem.

import { existsSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { hasSolutionName } from '../../languages/solution-names.ts';
import { isSourceIn } from '../../model/source-endings.ts';
import { readSourceHead } from '../../model/text-file.ts';
import { walkFiles } from '../../problem/case-files/walk.ts';
import { findReader } from '../../problem/formats/recognize.ts';

const SNIFFED_BYTES = 256 * 1024;
const IMPORTED_NAME =
  /^[ \t]*(?:from|import|mod)\s+(\w+)|^[ \t]*#\s*include\s*"([^"]+\.c\w*)"|(?:from\s*|require\()['"]\.\/([^'"]+)/gm;
/** Never a solution by itself, but compiled with the rest of its folder. */
const LIBRARY_UNIT = /^(lib|library|utils?|debug)\.(c|cc|cpp|go|kt)$/;

function readHead(path: string): string {
  return readSourceHead(path, SNIFFED_BYTES);
}

/** The programs that the problem in this folder names. Loose cases name none. */
export async function listProblemPrograms(folder: string, allowRead: readonly string[]): Promise<string[]> {
  const problem = await findReader(folder)?.(folder, allowRead);
  if (problem === undefined) return [];

  const { reference, validators, guarantees, judging, groups, solutionExtras } = problem;
  const sources = [
    reference,
    ...[...validators, guarantees, ...judging.checkers, judging.interactor].map((program) => program?.source),
    ...groups
      .flatMap(({ generated }) => generated?.recipes ?? [])
      .map((recipe) => (recipe.kind === 'generator' ? recipe.source : null)),
  ];
  return [
    ...sources.flatMap((source) => (source?.kind === 'path' ? [source.path] : [])),
    ...Object.values(solutionExtras).flat(),
  ];
}

/** Whether a source beside it, of the same language, imports or includes it. */
export function isImported(path: string, solutionPaths: readonly string[]): boolean {
  const names = [basename(path), basename(path, extname(path))];
  return solutionPaths
    .filter((other) => other !== path && dirname(other) === dirname(path) && extname(other) === extname(path))
    .flatMap((other) => [...readHead(other).matchAll(IMPORTED_NAME)])
    .some(([, module, included, required]) => names.includes(module ?? included ?? required ?? ''));
}

/** Whether the folder's sources make up one program together, rather than each being its own. */
export function isOneProgram(folder: string, endings: ReadonlySet<string>): boolean {
  const { paths } = walkFiles(folder);
  if (paths.includes('build') || paths.includes('run')) return true;

  const names = paths.filter(
    (name) => endings.has(extname(name)) && (hasSolutionName(name) || LIBRARY_UNIT.test(name)),
  );
  if (names.some((name) => name.includes('/'))) return true;

  const sources = names.map((name) => join(folder, name)).filter((path) => existsSync(path));
  const lacksMain = (path: string): boolean =>
    isSourceIn(path, 'c', 'cpp', 'java', 'kotlin', 'rust', 'go') && !/\bmain\s*\(/.test(readHead(path));
  return sources.length > 1 && sources.some((path) => lacksMain(path) || isImported(path, sources));
}
