import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { tryStat } from '../cache/stamps.ts';
import { NotAProgramError, UserError } from '../model/error.ts';
import type { Family, Language } from '../model/language.ts';
import { displayPath, isWithin } from '../model/locations.ts';
import type { BuildResult, ProgramSource } from '../model/program.ts';
import { describeUtf16, isUtf16 } from '../model/text-file.ts';
import { chooseFlags } from './choose-flags.ts';
import { chooseLanguage } from './choose-language.ts';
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
import { detectLanguage } from './languages.ts';
import { locateSubmission } from './may-import.ts';
import { createCompilerQueue } from './run-compiler.ts';
import { Secrets } from './secrets.ts';
import { readSources } from './sources.ts';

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

async function buildPath(context: BuildContext, source: PathSource): Promise<BuildResult> {
  const { name } = context;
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
    return (await import('./executable.ts')).buildExecutable(context, source.path, source.includePaths ?? []);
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

  const build = await FAMILIES[language.family]();
  return build({
    ...context,
    source: { ...source, entryPoint: extras.entryPoint ?? source.entryPoint },
    language,
    sources,
    flags: chooseFlags(context, language),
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
