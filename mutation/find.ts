import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { extname, resolve } from 'node:path';
import { resolveFolderLinks, resolveLinks } from '../languages/paths.ts';
import type { Family } from '../model/language.ts';
import { displayPath, isWithin } from '../model/locations.ts';
import type { Program, ProgramSource } from '../model/program.ts';
import { applyMutant, type Change, type Grammar, type MutatedFile, type SourceMutant } from './change.ts';
import { listChanges } from './changes.ts';

const GRAMMARS: Readonly<Partial<Record<Family, Grammar>>> = {
  native: 'cpp',
  java: 'java',
  python: 'python',
};
const HEADER_ENDINGS: readonly string[] = ['.h', '.hh', '.hpp'];

/** Whether it is a source in C, C++, Java or Python. */
export function canMutate({ language }: Pick<Program, 'language'>): boolean {
  return language !== undefined && language.family in GRAMMARS;
}

function describeChange(source: MutatedFile, change: Change): SourceMutant {
  const { text, path } = source;
  const linesBefore = text.slice(0, change.start).split(/\r\n?|\n/);
  const column = (linesBefore.at(-1) ?? '').length + 1;
  const lineEnd = change.end + text.slice(change.end).search(/[\r\n]|$/);
  return {
    file: displayPath(path),
    line: linesBefore.length,
    column,
    from: text.slice(change.start, change.end),
    to: change.to,
    mistake: change.mistake,
    changedLine: applyMutant({ source, change }, { start: change.start - column + 1, end: lineEnd }),
    source,
    change,
  };
}

/** The mutants of one file, in the order of its text. The same text always gives the same list. */
export async function findMutants(source: MutatedFile): Promise<SourceMutant[]> {
  const mutants = (await listChanges(source))
    .toSorted((left, right): number => left.start - right.start)
    .map((change): SourceMutant => describeChange(source, change))
    .filter(({ from, to }): boolean => from !== to && !/[\r\n]/.test(from + to));

  // Two rules can arrive at the same line.
  const byResult = new Map<string, SourceMutant>();
  for (const mutant of mutants) {
    const key = `${mutant.line}:${mutant.changedLine.replace(/\s/g, '')}`;
    if (!byResult.has(key)) byResult.set(key, mutant);
  }
  return [...byResult.values()];
}

function readMutatedFile(path: string, grammar: Grammar): MutatedFile {
  const bytes = readFileSync(path);
  // Latin-1 keeps every byte, so the strings of a source in an older encoding stay as they are.
  const encoding = isUtf8(bytes) ? 'utf8' : 'latin1';
  return { path, grammar, encoding, text: bytes.toString(encoding).replace(/^(\uFEFF|\xEF\xBB\xBF)/, '') };
}

/** The mutants of a built solution: of its named file, or of the sources in its folder. A grader or a library has none. */
export async function listMutants(source: ProgramSource, program: Program): Promise<SourceMutant[]> {
  const { language, sourcePaths } = program;
  const grammar = language && GRAMMARS[language.family];
  if (source.kind !== 'path' || language === undefined || grammar === undefined) return [];

  const namedPath = resolveFolderLinks(resolve(source.path));
  const endings = [...language.extensions, ...(grammar === 'cpp' ? HEADER_ENDINGS : [])];
  const isOwn = (path: string): boolean =>
    path === namedPath || (isWithin(path, resolveLinks(namedPath)) && endings.includes(extname(path)));

  const mutants: SourceMutant[] = [];
  for (const path of sourcePaths.filter(isOwn).sort())
    mutants.push(...(await findMutants(readMutatedFile(path, grammar))));
  return mutants;
}
