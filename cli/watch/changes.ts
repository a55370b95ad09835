import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { errorCode } from '../../model/error.ts';
import { FolderWatcher } from './folder-watcher.ts';
import { surveyProblem, type WatchSubject } from './survey.ts';

/** File times come from a coarser clock than ours. */
const CLOCK_SLACK_MS = 10;
/** How long other events gather before the problem is read again. */
const SURVEY_DELAY_MS = 50;
/** The options that name one file, which is watched from the start. */
const FILE_OPTIONS = [
  'solution',
  'checker',
  'interactor',
  'reference',
  'generator',
  'validator',
  'scorer',
  'from',
] as const;

/** Follows the files of one run, from just before it starts. */
export interface ChangeWatch {
  /** Aborted at the first change. Its reason is an error where watching itself failed. */
  readonly changed: AbortSignal;
  /** Adds files that the run has turned out to depend on. */
  addFiles(paths: readonly string[]): void;
  /** Adds files that the run looked for and did not find. */
  addMissingFiles(paths: readonly string[]): void;
  /** Takes a case that the run has just saved as part of the problem, so that it starts no new run. */
  acceptSavedCase(): void;
  close(): void;
}

export const CHANGED: unique symbol = Symbol('changed');

function changedAtMs(path: string): number | null {
  return existsSync(path) ? (statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? null) : null;
}

/** A folder that does not exist cannot be watched, but its creation can. */
function firstMissingPart(path: string): string {
  const folder = dirname(path);
  return folder === path || existsSync(folder) ? path : firstMissingPart(folder);
}

export async function watchChanges(
  subject: WatchSubject,
  knownFiles: readonly string[],
): Promise<ChangeWatch> {
  const startMs = Date.now();
  const controller = new AbortController();
  const files = new Set<string>();
  /** When each file of a case that the run saved was written. */
  const savedAtMs = new Map<string, number | null>();
  const survey = await surveyProblem(subject);
  let baseline = Promise.resolve(survey);
  let isClosed = false;
  let timer: NodeJS.Timeout | undefined;

  async function compareSurvey(): Promise<void> {
    timer = undefined;
    const compared = baseline;
    const [before, now] = await Promise.all([compared, surveyProblem(subject)]);
    // A case that was saved meanwhile makes this comparison stale, and its own event brings another.
    if (compared === baseline && now.outline !== before.outline) controller.abort(CHANGED);
  }

  async function acceptSavedCase(): Promise<void> {
    baseline = surveyProblem(subject);
    const { files: paths, folders } = await baseline;
    if (isClosed) return;

    for (const folder of folders) watcher.add(folder);
    for (const path of paths.filter((one) => !files.has(one))) {
      savedAtMs.set(path, changedAtMs(path));
      files.add(path);
    }
  }

  function hasChangedSince(path: string, sinceMs: number): boolean {
    const changedMs = changedAtMs(path);
    return changedMs === null || (changedMs >= sinceMs && changedMs !== savedAtMs.get(path));
  }

  function guarded(step: () => unknown): void {
    (async (): Promise<unknown> => step())().catch((error: unknown): void =>
      // A file that vanished while it was being looked at is being saved.
      controller.abort(errorCode(error) === 'ENOENT' ? CHANGED : error),
    );
  }

  function onEvent(path: string): void {
    if (files.has(path)) {
      // Some systems also send an event when a file is only read, so check its change time.
      if (hasChangedSince(path, startMs - CLOCK_SLACK_MS)) controller.abort(CHANGED);
      return;
    }

    // The path may be a new folder, or one that has been replaced.
    const wasWatched = watcher.has(path);
    watcher.remove(path);
    watcher.add(path);
    if (wasWatched && [...files].some((file) => dirname(file) === path && hasChangedSince(file, startMs))) {
      controller.abort(CHANGED);
    }
    timer ??= setTimeout(guarded, SURVEY_DELAY_MS, compareSurvey);
  }

  function addFiles(paths: readonly string[]): void {
    for (const path of paths.filter((one) => !files.has(one))) {
      const changedMs = changedAtMs(path);
      for (const alias of changedMs === null ? [path] : [path, realpathSync.native(path)]) {
        files.add(alias);
        watcher.add(dirname(alias));
      }
      // It was saved after the run began, but before it was watched.
      if (changedMs !== null && changedMs > startMs && changedMs <= Date.now()) controller.abort(CHANGED);
    }
  }

  const watcher = new FolderWatcher((path: string): void => guarded(() => onEvent(path)));
  const { options } = subject;
  const descriptionPath = options.input?.startsWith('@') ? options.input.slice(1) : undefined;
  const named = [
    ...(options.solutions ?? []),
    ...FILE_OPTIONS.map((name) => options[name]),
    descriptionPath,
  ].flatMap((path) => (path === undefined ? [] : [resolve(path)]));
  guarded((): void => {
    for (const folder of survey.folders) watcher.add(folder);
    addFiles([...named, ...knownFiles, ...survey.files]);
  });

  return {
    changed: controller.signal,
    addFiles: (paths: readonly string[]): void => guarded(() => addFiles(paths)),
    addMissingFiles: (paths: readonly string[]): void => guarded(() => addFiles(paths.map(firstMissingPart))),
    acceptSavedCase: (): void => guarded(acceptSavedCase),
    close(): void {
      isClosed = true;
      clearTimeout(timer);
      watcher.close();
    },
  };
}
