import type { Expectation, KnownSolution } from '../../../model/problem.ts';
import type { ProgramSource } from '../../../model/program.ts';
import type { Scoring } from '../../../model/scoring.ts';
import type { FolderEntry, PackageFolder } from '../../package/folder.ts';
import { languageRank, languageRowOf, noticeUnrunnable } from '../../package/languages.ts';
import { readSettings } from '../../yaml/settings.ts';
import {
  boundsTimeLimit,
  DEFAULT_ENTRIES,
  type Entry,
  expectationsOf,
  globWithDescendants,
  LEGACY_ENTRIES,
  rulesOf,
  SUBMISSIONS_FILE,
} from './expectations.ts';
import type { Metadata } from './metadata.ts';
import { programsIn, sourceOf } from './programs.ts';

export interface Submissions {
  readonly solutions: readonly KnownSolution[];
  /** Those that bound the time limit from below, each with only the expectations that do. */
  readonly timed: readonly KnownSolution[];
  readonly reference: ProgramSource | null;
  readonly notices: readonly string[];
}

interface Submission {
  readonly name: string;
  readonly entries: readonly Entry[];
  readonly source: ProgramSource;
  /** -1 where its language is not run. */
  readonly rank: number;
}

/** Gives the entries that apply to a submission. */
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

/** Anything but the best score. */
function partialRange({ objective }: Metadata, { maxScore }: Scoring): number[] {
  const isKnown = objective === 'max' && maxScore !== null;
  return [Number.MIN_SAFE_INTEGER, isKnown ? maxScore - 1e-6 : Number.MAX_SAFE_INTEGER];
}

function submissionOf(
  files: PackageFolder,
  metadata: Metadata,
  name: string,
  program: FolderEntry,
  entries: readonly Entry[],
): Submission {
  const code = entries.findLast(({ language }) => language !== undefined)?.language;
  const entryPoint = entries.findLast(({ entrypoint }) => entrypoint !== undefined)?.entrypoint;
  const language = code === undefined ? undefined : languageRowOf(code);
  const rank = languageRank(files.filesOf(program));
  return {
    name,
    entries,
    source: {
      ...sourceOf(metadata, program.path),
      ...(language && { language }),
      ...(entryPoint && { entryPoint }),
    },
    rank: language === undefined ? rank : language === null ? -1 : Math.max(0, rank),
  };
}

function knownSolutionOf(
  { name, source, entries }: Submission,
  keeps = (_rule: Entry): boolean => true,
): KnownSolution {
  const rules = entries.flatMap(rulesOf).filter(([, rule]) => keeps(rule));
  return {
    name,
    source,
    expectations: rules.flatMap(([glob, rule]) => expectationsOf(glob, rule)),
    extraGroups: [],
  };
}

function mustPassAll({ cases, permitted }: Expectation): boolean {
  return cases === null && permitted.every((verdict) => verdict === 'AC');
}

function chooseReference(submissions: readonly Submission[]): ProgramSource | null {
  const placeOf = ({ entries, rank }: Submission): number =>
    entries.some((entry) => entry.model_solution === 'true') ? -1 : rank;
  const accepted = submissions.filter((submission) =>
    knownSolutionOf(submission).expectations.some(mustPassAll),
  );
  return accepted.sort((left, right) => placeOf(left) - placeOf(right))[0]?.source ?? null;
}

export async function readSubmissions(
  files: PackageFolder,
  metadata: Metadata,
  scoring: Scoring | null,
): Promise<Submissions> {
  const entriesFor = await readEntries(files, metadata, scoring);
  const all = files.list('submissions').flatMap((folder) =>
    programsIn(files, folder.path).map((program) => {
      const name = `${folder.name}/${program.name}`;
      return submissionOf(files, metadata, name, program, entriesFor(name));
    }),
  );
  const runnable = all.filter(({ rank }) => rank !== -1);
  const solutions = runnable.map((submission) => knownSolutionOf(submission));
  const hasExpectations = ({ expectations }: KnownSolution): boolean => expectations.length > 0;
  const idle = solutions.filter((solution) => !hasExpectations(solution)).map(({ name }) => name);
  return {
    solutions: solutions.filter(hasExpectations),
    timed: runnable.map((submission) => knownSolutionOf(submission, boundsTimeLimit)).filter(hasExpectations),
    reference: chooseReference(runnable),
    notices: [
      ...noticeUnrunnable(all.filter(({ rank }) => rank === -1).map(({ name }) => name)),
      ...(idle.length > 0 ? [`Not run, as the package expects nothing of them: ${idle.join(', ')}.`] : []),
    ],
  };
}
