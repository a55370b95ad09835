import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { tryStat } from '../cache/stamps.ts';
import { NotAProgramError, UserError } from '../model/error.ts';
import { needsMissingRareToolchain } from '../model/installed.ts';
import { displayPath, isWithin } from '../model/locations.ts';
import type { BuildResult, ProgramSource } from '../model/program.ts';
import { describeUtf16, isUtf16 } from '../model/text-file.ts';
import { detectFormat } from './executable-format.ts';
import { chooseExtras, requireNoGrader } from './graders.ts';
import type {
  BuildContext,
  BuilderOptions,
  BuildJob,
  BuildSettings,
  PathSource,
  Sources,
  Submission,
} from './job.ts';
import { loadLanguages } from './language-table.ts';
import { areRelated, detectLanguage, type Family, findLanguage, type Language } from './languages.ts';
import { Secrets } from './reach.ts';
import { locateSubmission } from './read-rules.ts';
import { createCompilerQueue } from './run-compiler.ts';
import { readSources } from './sources.ts';
import { listFilesBelow } from './walk.ts';
import { splitWords } from './words.ts';

export type { BuilderOptions, BuildSettings } from './job.ts';

export interface Builder {
  /** A missing file or toolchain, or a program that cannot start, is a `UserError`. */
  build(source: ProgramSource, settings: BuildSettings): Promise<BuildResult>;
}

const FAMILIES: Readonly<Record<Family, () => Promise<(job: BuildJob) => Promise<BuildResult>>>> = {
  native: async () => (await import('./native/build.ts')).buildNative,
  python: async () => (await import('./python/interpreter-choice.ts')).buildWithBestPython,
  java: async () => (await import('./jvm/java.ts')).buildJava,
  kotlin: async () => (await import('./jvm/kotlin.ts')).buildKotlin,
  rust: async () => (await import('./rust.ts')).buildRust,
  go: async () => (await import('./go.ts')).buildGo,
  node: async () => (await import('./node/build.ts')).buildNode,
  plain: async () => (await import('./plain.ts')).buildPlain,
};

/** The language of most of a folder's files. Shell counts little, as a folder often has a script beside its program. */
function detectFolderLanguage({ languages, name }: BuildContext, folder: string): Language {
  const { paths } = listFilesBelow(folder);
  const rows = paths.flatMap((path) => detectLanguage(languages, path) ?? []);
  function weigh(row: Language): number {
    const count = rows.filter((other): boolean => other === row).length;
    if (row.habits === undefined) return row.name === 'shell' ? 0 : row.name === 'c' ? 0.5 : count;

    // Beside another language, files in a rarer one are taken for helpers. Only a main file outweighs a shell script.
    const hasMain = paths.some(
      (path) =>
        /[\\/]main\.\w+$/i.test(path) &&
        detectLanguage(languages, path) === row &&
        !needsMissingRareToolchain(path),
    );
    return hasMain ? 0.25 : -1 / count;
  }

  const [language] = [...new Set(rows)].sort((left, right): number => weigh(right) - weigh(left));
  if (language !== undefined) return language;
  throw new NotAProgramError(
    `${name} holds no source file in a known language, and no run script.`,
    'Name a program.',
  );
}

/** Null for an executable, or a script that only its `#!` line explains. */
function chooseLanguage(context: BuildContext, source: PathSource, isFolder: boolean): Language | null {
  const { languages, settings } = context;
  if (source.language !== undefined) return findLanguage(languages, source.language);
  const own = isFolder ? detectFolderLanguage(context, source.path) : detectLanguage(languages, source.path);
  if (settings.language === undefined) return own;
  const asked = findLanguage(languages, settings.language);
  if (own === null) return detectFormat(source.path).kind === 'binary' ? null : asked;
  return areRelated(own, asked) || asked.like === own.name ? asked : own;
}

/** No built-in language reads UTF-16, and its toolchain would not say why. One from the user's file might. */
function findUtf16Source(
  { languages }: BuildContext,
  language: Language,
  sources: Sources,
): string | undefined {
  if (language.family === 'plain' && language.name !== 'shell' && language.habits === undefined)
    return undefined;
  return sources.files.find(
    ({ path, bytes }) =>
      isUtf16({ kind: 'bytes', bytes }) &&
      (path === sources.namedPath || detectLanguage(languages, path) === language),
  )?.origin;
}

/** The user's flags, unless they were written for another kind of compiler. */
function readUserFlags({ settings, languages }: BuildContext, language: Language): string[] {
  const owner = detectLanguage(languages, settings.flagsOwnerPath ?? '');
  const ownerCompiles =
    owner !== null &&
    !['python', 'node'].includes(owner.family) &&
    owner.name !== 'shell' &&
    owner.habits?.syntaxCheck === undefined;
  if (ownerCompiles && !areRelated(owner, language)) return [];
  return splitWords(settings.compileFlags ?? '', '--compile-flags');
}

/** A problem's flags serve C and C++ alike, so a standard is given only to the language that it names. */
function readProblemFlags({ settings }: BuildContext, { name, like }: Language): string[] {
  const row = like ?? name;
  if (row !== 'c' && row !== 'cpp') return [];
  return (settings.problemFlags ?? []).filter(
    (flag): boolean => !flag.startsWith('-std=') || flag.includes('++') === (row === 'cpp'),
  );
}

async function buildPath(context: BuildContext, source: PathSource): Promise<BuildResult> {
  const { settings, name } = context;
  const stats = tryStat(source.path) ?? statSync(displayPath(source.path));
  const isFolder = stats.isDirectory();
  if (!isFolder && !stats.isFile())
    throw new NotAProgramError(`${name} is not a regular file.`, 'Save the program to a file.');

  if (isFolder && ['build', 'run'].some((script) => tryStat(join(source.path, script))?.isFile())) {
    return (await import('./scripted.ts')).buildScripted(context, source);
  }

  const language = chooseLanguage(context, source, isFolder);
  if (language === null) {
    requireNoGrader(context);
    return (await import('./command.ts')).buildExecutable(context, source.path, source.includePaths ?? []);
  }

  const extras = chooseExtras(context, source, language);
  const sources = await readSources(context, source, extras.paths, extras.alias);
  const unreadable = findUtf16Source(context, language, sources);
  // The problem's grader is no fault of the solution.
  if (unreadable !== undefined && extras.paths.some((path) => isWithin(unreadable, path)))
    throw new UserError(describeUtf16(displayPath(unreadable)));
  if (unreadable !== undefined)
    return {
      kind: 'compile-error',
      message: describeUtf16(displayPath(unreadable)),
      sourcePaths: [unreadable],
    };

  const flags = [
    ...language.flags,
    ...readProblemFlags(context, language),
    ...readUserFlags(context, language),
    ...(settings.moreFlags ?? []),
  ];
  const build = await FAMILIES[language.family]();
  return build({
    ...context,
    source: { ...source, entryPoint: extras.entryPoint ?? source.entryPoint },
    language,
    sources,
    flags,
  });
}

export function createBuilder(options: BuilderOptions): Builder {
  const runCompiler = createCompilerQueue(options.launcher);
  const probesUnderWay = new Map<string, Promise<unknown>>();
  const submissionsByList = new WeakMap<readonly string[], readonly Submission[]>();
  let table: Promise<readonly Language[]> | undefined;
  return {
    async build(source, settings): Promise<BuildResult> {
      table ??= loadLanguages(options.cache);
      const { submissionPaths = [] } = settings;
      const submissions = submissionsByList.get(submissionPaths) ?? submissionPaths.map(locateSubmission);
      submissionsByList.set(submissionPaths, submissions);
      const secrets = new Secrets(settings.hiddenPaths, settings.readablePaths, options.workFolder);
      const shared = {
        ...options,
        runCompiler,
        probesUnderWay,
        secrets,
        submissions,
        settings,
        languages: await table,
      };

      if (source.kind === 'command') {
        const context = { ...shared, name: source.command };
        requireNoGrader(context);
        return (await import('./command.ts')).buildCommand(context, source.command);
      }
      const path = resolve(source.path);
      return buildPath({ ...shared, name: displayPath(path) }, { ...source, path });
    },
  };
}
