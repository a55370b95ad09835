import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { withWorkFolder } from '../../execution/work-folder.ts';
import { chooseSolutions, listSolutionPaths } from '../../jobs/solution-sources.ts';
import { describeError } from '../../model/error.ts';
import { isFolder } from '../../model/file-system.ts';
import { isWithin } from '../../model/locations.ts';
import type { StressOptions, TestOptions } from '../../model/options.ts';
import type { Problem } from '../../model/problem.ts';
import { listCasePaths } from '../../model/stored-files.ts';
import { CASE_FOLDER } from '../../problem/case-files/find.ts';
import { isZipPath } from '../../problem/file-kinds.ts';
import { openProblem } from '../../problem/open.ts';

/** What is being watched. */
export interface WatchSubject {
  readonly job: 'test' | 'run' | 'stress' | 'verify';
  readonly options: TestOptions & Omit<StressOptions, 'save'>;
  /** False for a job that makes or is given its own inputs, which a stored case cannot change. */
  readonly usesCases: boolean;
}

/** A problem as it stands on disk. */
export interface Survey {
  /** Differs where a case was added or removed, or a setting changed. */
  readonly outline: string;
  readonly files: readonly string[];
  /** Where a new case could appear. */
  readonly folders: readonly string[];
}

function foldersAround(files: readonly string[], root: string): string[] {
  const folders = new Set([root]);
  for (const name of existsSync(root) ? readdirSync(root) : [])
    if (CASE_FOLDER.test(name)) folders.add(join(root, name));
  for (const file of files) {
    for (let folder = dirname(file); !folders.has(folder) && isWithin(folder, root); folder = dirname(folder))
      folders.add(folder);
  }
  return [...folders];
}

/** With no problem named, cases may also appear beside a solution. */
function listSolutionFolders({ problem, solution, solutions = [] }: WatchSubject['options']): string[] {
  const paths = solution === undefined ? solutions : [solution];
  const folders = new Set(problem === undefined ? paths.map((path) => dirname(resolve(path))) : []);
  return [...folders].flatMap((folder) => foldersAround([], folder));
}

/** With nothing named, a save in another problem's folder makes that the problem. `run` keeps to the one that its input is for. */
function listContestFolders({ job, options }: WatchSubject): string[] {
  const { problem, solution, solutions = [], command } = options;
  const isNamed = (problem ?? solution ?? solutions[0] ?? command) !== undefined;
  if (isNamed || job === 'run' || job === 'verify') return [];

  const subfolders = readdirSync('.', { withFileTypes: true }).filter(
    (entry) => entry.isDirectory() && !entry.name.startsWith('.'),
  );
  return [resolve('.'), ...subfolders.map(({ name }) => resolve(name))];
}

/** The problem, less all that follows from its stored cases. */
function dropStoredCases(problem: Problem): Problem {
  const groups = problem.groups.filter(({ generated }) => generated !== null);
  return {
    ...problem,
    groups: groups.map((group) => ({ ...group, cases: [] })),
    saveFolder: null,
    savePrefix: '',
    scoring: null,
    notices: [],
  };
}

export async function surveyProblem(subject: WatchSubject): Promise<Survey> {
  const { job, options, usesCases } = subject;
  const { problem: name } = options;
  const path = resolve(name ?? '.');
  // Unpacking a zip again at every event in its folder would cost more than the run.
  if (isZipPath(path)) return { outline: '', files: [path], folders: [] };

  try {
    const { sources, options: chosen } =
      job === 'verify'
        ? { sources: [], options }
        : await chooseSolutions(options, job === 'test' ? 'solutions' : 'solution');
    const solutionPaths = listSolutionPaths(sources);
    const request = {
      options: chosen,
      solutionPaths,
      skipsStoredCases: !usesCases,
      skipsJudging: job === 'run',
    };
    const opened = await withWorkFolder((workFolder) => openProblem(chosen.problem, workFolder, request));
    const problem = usesCases ? opened : dropStoredCases(opened);
    const files = listCasePaths(problem.groups.flatMap(({ cases }) => cases));
    return {
      outline: JSON.stringify({ ...problem, secretPaths: [], solutionPaths }),
      files,
      folders: [
        ...foldersAround(files, problem.folder),
        ...listSolutionFolders(chosen),
        ...listContestFolders(subject),
      ],
    };
  } catch (error) {
    return {
      outline: describeError(error),
      files: [],
      folders: [
        ...foldersAround([], isFolder(path) ? path : dirname(path)),
        ...listSolutionFolders(options),
        ...listContestFolders(subject),
      ],
    };
  }
}
