import { lstatSync, mkdirSync, realpathSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join, parse, resolve } from 'node:path';
import { hashContent, hashParts } from '../../cache/hash.ts';
import { type Cache, openCache } from '../../cache/store.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import { type Content, createFile } from '../../model/content.ts';
import { UserError } from '../../model/error.ts';
import { displayPath, isWithin } from '../../model/locations.ts';
import type { TestCase } from '../../model/problem.ts';
import type { NamedSource } from '../solution-sources.ts';

const KIND = 'saved-output';

export type OutputSaver = (solutionName: string, testCase: TestCase, output: Content) => void;

/**
 * Remembers which files were saved as outputs. Each has a note of its own, written at once, so that shards can share
 * a folder and a run that is killed forgets nothing. The notes are no results, so `--no-cache` keeps them too.
 */
class OutputRecord {
  readonly #cache: Cache;

  constructor({ machine: { workFolder } }: ProblemJudge) {
    this.#cache = openCache({ enabled: true, workFolder });
  }

  /** Whether this file was saved as an output, and has not been changed since. */
  holds(path: string): boolean {
    if (!lstatSync(path, { throwIfNoEntry: false })?.isFile()) return false;
    const hash = this.#cache.readNote<string>(KIND, hashParts(realpathSync.native(path)));
    return hash !== null && hash === hashContent({ kind: 'file', path });
  }

  add(path: string): void {
    this.#cache.writeNote(KIND, hashParts(realpathSync.native(path)), hashContent({ kind: 'file', path }));
  }
}

function findInputPath({ origin }: TestCase): string | null {
  return origin.kind === 'stored' && origin.input.kind === 'file' ? origin.input.path : null;
}

/** AtCoder's tools pair in/0000.txt with out/0000.txt. */
function nameOutput(testCase: TestCase): string {
  return testCase.name + (findInputPath(testCase)?.endsWith('.txt') ? '.txt' : '.out');
}

/** A lone solution has no folder of its own. Others get their files' stems, numbered where two are alike. */
function nameFolders(sources: readonly NamedSource[]): Map<string, string> {
  const takenNames = new Set<string>();
  return new Map(
    sources.map(({ name, source }): [string, string] => {
      const stem = source.kind === 'path' ? parse(source.path).name : 'command';
      let folder = stem;
      for (let number = 2; takenNames.has(folder.toLowerCase()); number++) folder = `${stem}-${number}`;
      takenNames.add(folder.toLowerCase());
      return [name, sources.length === 1 ? '' : folder];
    }),
  );
}

/** Where every file is an input, the outputs of an earlier run would pass for inputs too. */
export function refuseOutputsAsInputs(judge: ProblemJudge, cases: readonly TestCase[]): void {
  const record = new OutputRecord(judge);
  const path = cases.map(findInputPath).find((one) => one !== null && record.holds(one));
  if (!path) return;
  throw new UserError(
    `${displayPath(path)} is an output that --save-outputs wrote, and not an input.`,
    'Name the folder that holds only inputs with -p, or move the outputs away.',
  );
}

/** Throws at once if saving any of these cases would lose someone's file. */
export function openOutputSaver(
  judge: ProblemJudge,
  folder: string,
  sources: readonly NamedSource[],
  cases: readonly TestCase[],
): OutputSaver {
  if (folder === '' || statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new UserError(`--save-outputs: "${folder}" is not a folder.`, 'Name a folder, such as out.');
  if (judge.problem.judging.interactor !== null)
    throw new UserError('An interactive solution has no output to save.', 'Leave out --save-outputs.');

  const root = resolve(folder);
  const record = new OutputRecord(judge);
  const folderNames = nameFolders(sources);

  function locateVetted(solutionName: string, testCase: TestCase): string {
    const path = join(root, folderNames.get(solutionName) ?? '', nameOutput(testCase));
    if (!isWithin(path, root))
      throw new UserError(
        `The case ${testCase.name} cannot be saved inside ${basename(root)}.`,
        'Rename it.',
      );
    if (lstatSync(path, { throwIfNoEntry: false }) === undefined || record.holds(path)) return path;
    throw new UserError(
      `${displayPath(path)} is in the way: --save-outputs did not write it, or it has been changed since.`,
      'Choose another folder, or move the file.',
    );
  }

  for (const { name } of sources) for (const testCase of cases) locateVetted(name, testCase);
  mkdirSync(root, { recursive: true });

  return (solutionName, testCase, output): void => {
    const path = locateVetted(solutionName, testCase);
    mkdirSync(dirname(path), { recursive: true });
    rmSync(path, { force: true });
    createFile(output, path);
    record.add(path);
  };
}
