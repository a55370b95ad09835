import { dirname } from 'node:path/posix';
import type { KnownSolution } from '../../../model/problem.ts';
import { isAccepted } from '../../../model/problem.ts';
import type { ProgramSource } from '../../../model/program.ts';
import type { Scoring } from '../../../model/scoring.ts';
import type { FolderEntry, PackageFolder } from '../../package/folder.ts';
import { findLanguageName, noticeUnrunnable, rankLanguage } from '../../package/languages.ts';
import { readSettings } from '../../yaml/settings.ts';
import {
  ANY_VERDICTS,
  boundsTimeLimit,
  DEFAULT_ENTRIES,
  type Entry,
  expectOfScored,
  expectOverall,
  globWithDescendants,
  LEGACY_ENTRIES,
  listRules,
  SUBMISSIONS_FILE,
  translateRule,
} from './expectations.ts';
import { type ExpectedResults, readExpectedResults } from './expected-results.ts';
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
  readonly comment: ExpectedResults | null;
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
  if (scoring !== null) defaults.set('partially_accepted', ANY_VERDICTS);
  const path = metadata.isLegacy
    ? null
    : files.findInAnyCase('submissions/submissions.yaml', 'submissions/submissions.yml');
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
  const paths = files.listProgramFiles(program);
  const rank = rankLanguage(paths);

  return {
    name,
    entries,
    comment: readExpectedResults(dirname(name), paths),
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

/** Adds what is expected of the submission as a whole, by its folder and by its own comment. */
function toExpectedSolution(
  submission: Submission,
  { objective }: Metadata,
  scoring: Scoring | null,
): KnownSolution {
  const { name, entries, comment } = submission;
  const known = toKnownSolution(submission);

  // The folder's rule comes first. A score that submissions.yaml states takes the place of the folder's.
  const isByFolder = scoring !== null && entries.every(({ score }) => score === undefined);
  const expectations = known.expectations.map((expectation, index) =>
    index === 0 && isByFolder
      ? { ...expectation, ...expectOfScored(dirname(name), scoring, objective) }
      : expectation,
  );
  if (comment?.unknownNames.length === 0) expectations.push(expectOverall(comment.verdicts));

  return { ...known, expectations };
}

function chooseReference(submissions: readonly Submission[]): ProgramSource | null {
  const rankAsReference = ({ entries, rank }: Submission): number =>
    entries.some((entry) => entry.model_solution === 'true') ? -1 : rank;
  const accepted = submissions.filter((submission) => isAccepted(toKnownSolution(submission)));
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
  const solutions = runnable.map((submission) => toExpectedSolution(submission, metadata, scoring));
  const hasExpectations = ({ expectations }: KnownSolution): boolean => expectations.length > 0;
  const loose = listPrograms(files, 'submissions').filter(({ isFolder }) => !isFolder);
  const idle = [...solutions.filter((solution) => !hasExpectations(solution)), ...loose].map(
    ({ name }) => name,
  );

  return {
    solutions: solutions.filter(hasExpectations),
    timed: runnable.map((submission) => toKnownSolution(submission, boundsTimeLimit)).filter(hasExpectations),
    reference: chooseReference(runnable),
    notices: [
      ...noticeUnrunnable(all.filter(({ rank }) => rank === -1).map(({ name }) => name)),
      ...(idle.length > 0 ? [`Not run, as the package expects nothing of them: ${idle.join(', ')}.`] : []),
      ...runnable.flatMap(({ name, comment }) =>
        comment?.unknownNames.length
          ? `The @EXPECTED_RESULTS@ of ${name} is not checked, as it names ${comment.unknownNames.join(', ')}.`
          : [],
      ),
    ],
  };
}
