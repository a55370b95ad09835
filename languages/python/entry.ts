import { parse } from 'node:path';
import { chooseEntry, listUnits } from '../entry.ts';
import type { BuildJob, SourceFile } from '../job.ts';
import { decodeSource } from '../sources.ts';

const MAIN_GUARD = /__name__\s*==\s*['"]__main__/;
const INPUT_OR_OUTPUT = /\b(input|print|stdin|stdout)\b|\bopen\(/;
const IMPORT_LINE = /^[ \t]*(?:from|import)\b.*/gm;

function listImportedWords(job: BuildJob): Set<string> {
  const lines = listUnits(job).flatMap((unit) => decodeSource(unit).match(IMPORT_LINE) ?? []);
  return new Set(['__init__', ...lines.flatMap((line): string[] => line.split(/[\s.,;()]+/))]);
}

/** Most solutions have no guard for `__main__`, so a file that reads or prints, and that none imports, may start too. */
export function choosePythonEntry(job: BuildJob): SourceFile {
  let importedWords: Set<string> | undefined;

  return chooseEntry(job, (unit): boolean => {
    const text = decodeSource(unit);
    if (MAIN_GUARD.test(text)) return true;
    if (job.settings.guessesStart || !INPUT_OR_OUTPUT.test(text)) return false;

    importedWords ??= listImportedWords(job);
    return !importedWords.has(parse(unit.path).name);
  });
}
