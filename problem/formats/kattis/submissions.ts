import type { Expectation, KnownSolution } from '../../../model/problem.ts';
import type { ProgramSource } from '../../../model/program.ts';
import type { Scoring } from '../../../model/scoring.ts';
import type { FolderEntry, PackageFolder } from '../../package/folder.ts';
import { findLanguageName, noticeUnrunnable, rankLanguage } from '../../package/languages.ts';
import { readSettings } from '../../yaml/settings.ts';
import {
  boundsTimeLimit,
  DEFAULT_ENTRIES,
  type Entry,
  globWithDescendants,
  LEGACY_ENTRIES,
  listRules,
  SUBMISSIONS_FILE,
  translateRule,
} from './expectations.ts';
import type { Metadata } from './metadata.ts';
import { listPrograms, toProgramSource } from './programs.ts';

export interface Submissions {
  readonly solutions: readonly KnownSolution[];
  /** The solutions that must fit in the time limit, each with only the expectations that say so. */
  readonly timed: readonly KnownSolution[];
  readonly reference: ProgramSource | null;
  readonly notices: readonly string[];
}

interface Submission {
  readonly name: string;
  readonly entries: readonly Entry[];
  readonly source: ProgramSource;
  /** The rank of its language, or -1 if that language is not run. */
  readonly rank: number;
}

/** Returns a function that finds the entries that apply to a submission, by its name. */
async function readEntries(
  files: PackageFolder,
  metadata: Metadata,
  scoring: Scoring | null,
): Promise<(name: string) => Entry[]> {
  const defaults = new Map(Object.entries(metadata.isLegacy ? LEGACY_ENTRIES : DEFAULT_ENTRIES));
  if (scoring !== null) defaults.set('partially_accepted', { score: partialRange(metadata, scoring) });
  const path = metadata.isLegacy ? null : files.find('submissions/submissions.yaml');
  const byFolder = (name: string): Entry[] => [defaults.get(name.split('/')[0] ?? '') ?? []].flat();
  if (path === null) return byFolder;

  const { minimatch } = await import('minimatch');
  const globbed: [string, Entry][] = [];
  for (const [glob, entry] of Object.entries(readSettings(path, SUBMISSIONS_FILE))) {
    if (defaults.has(glob)) defaults.set(glob, { ...defaults.get(glob), ...entry });
    else globbed.push([globWithDescendants(glob), entry]);
  }

  return (name) => [
    ...byFolder(name),
    ...globbed.filter(([glob]) => minimatch(name, glob)).map(([, entry]) => entry),
  ];
}

/** The range of scores for a partially accepted solution, which is anything short of the best score. */
function partialRange({ objective }: Metadata, { maxScore }: Scoring): number[] {
  const isKnown = objective === 'max' && maxScore !== null;
  return [Number.MIN_SAFE_INTEGER, isKnown ? maxScore - 1e-6 : Number.MAX_SAFE_INTEGER];
}

function readSubmission(
  files: PackageFolder,
  metadata: Metadata,
  name: string,
  program: FolderEntry,
  entries: readonly Entry[],
): Submission {
  const code = entries.findLast(({ language }) => language !== undefined)?.language;
  const entryPoint = entries.findLast(({ entrypoint }) => entrypoint !== undefined)?.entrypoint;
  const language = code === undefined ? undefined : findLanguageName(code);
  const rank = rankLanguage(files.listProgramFiles(program));

  return {
    name,
    entries,
    source: {
      ...toProgramSource(metadata, program.path),
      ...(language && { language }),
      ...(entryPoint && { entryPoint }),
    },
    rank: language === undefined ? rank : language === null ? -1 : Math.max(0, rank),
  };
}

function toKnownSolution(
  { name, source, entries }: Submission,
  keeps = (_rule: Entry): boolean => true,
): KnownSolution {
  const rules = entries.flatMap(listRules).filter(([, rule]) => keeps(rule));
  return {
    name,
    source,
    expectations: rules.flatMap(([glob, rule]) => translateRule(glob, rule)),
    extraGroups: [],
  };
}

function mustPassAll({ cases, permitted }: Expectation): boolean {
  return cases === null && permitted.every((verdict) => verdict === 'AC');
}

function chooseReference(submissions: readonly Submission[]): ProgramSource | null {
  const rankAsReference = ({ entries, rank }: Submission): number =>
    entries.some((entry) => entry.model_solution === 'true') ? -1 : rank;
  const accepted = submissions.filter((submission) =>
    toKnownSolution(submission).expectations.some(mustPassAll),
  );
  return accepted.sort((left, right) => rankAsReference(left) - rankAsReference(right))[0]?.source ?? null;
}

export async function readSubmissions(
  files: PackageFolder,
  metadata: Metadata,
  scoring: Scoring | null,
): Promise<Submissions> {
  const entriesFor = await readEntries(files, metadata, scoring);
  const all = files.list('submissions').flatMap((folder) =>
    listPrograms(files, folder.path).map((program) => {
      const name = `${folder.name}/${program.name}`;
      return readSubmission(files, metadata, name, program, entriesFor(name));
    }),
  );
  const runnable = all.filter(({ rank }) => rank !== -1);
  const solutions = runnable.map((submission) => toKnownSolution(submission));
  const hasExpectations = ({ expectations }: KnownSolution): boolean => expectations.length > 0;
  const idle = solutions.filter((solution) => !hasExpectations(solution)).map(({ name }) => name);

  return {
    solutions: solutions.filter(hasExpectations),
    timed: runnable.map((submission) => toKnownSolution(submission, boundsTimeLimit)).filter(hasExpectations),
    reference: chooseReference(runnable),
    notices: [
      ...noticeUnrunnable(all.filter(({ rank }) => rank === -1).map(({ name }) => name)),
      ...(idle.length > 0 ? [`Not run, as the package expects nothing of them: ${idle.join(', ')}.`] : []),
    ],
  };
}
