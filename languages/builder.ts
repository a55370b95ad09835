import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { tryStat } from '../cache/stamps.ts';
import { NotAProgramError } from '../model/error.ts';
import { displayPath } from '../model/locations.ts';
import type { BuildResult, ProgramSource } from '../model/program.ts';
import { formatOf } from './executable-format.ts';
import type { BuildContext, BuilderOptions, BuildJob, BuildSettings, PathSource } from './job.ts';
import { loadLanguages } from './language-table.ts';
import { type Family, type Language, languageNamed, languageOfFile } from './languages.ts';
import { compilerQueue } from './run-compiler.ts';
import { filesBelow, readSources } from './sources.ts';
import { splitWords } from './words.ts';

export type { BuilderOptions, BuildSettings } from './job.ts';

export interface Builder {
  /** A missing file or toolchain, or a program that cannot start, is a `UserError`. */
  build(source: ProgramSource, settings: BuildSettings): Promise<BuildResult>;
}

const FAMILIES: Readonly<Record<Family, () => Promise<(job: BuildJob) => Promise<BuildResult>>>> = {
  native: async () => (await import('./native.ts')).buildNative,
  python: async () => (await import('./python.ts')).buildPython,
  java: async () => (await import('./java.ts')).buildJava,
  kotlin: async () => (await import('./kotlin.ts')).buildKotlin,
  rust: async () => (await import('./rust.ts')).buildRust,
  go: async () => (await import('./go.ts')).buildGo,
  node: async () => (await import('./node.ts')).buildNode,
  shell: async () => (await import('./shell.ts')).buildShell,
  custom: async () => (await import('./custom.ts')).buildCustom,
};

/** The language of most of a folder's files. Shell counts last, as a folder often has a script beside its program. */
function languageOfFolder({ languages, name }: BuildContext, folder: string): Language {
  const rows = filesBelow(folder).flatMap((path) => languageOfFile(languages, path) ?? []);
  const weigh = (row: Language): number =>
    row.family === 'shell'
      ? 0
      : row.name === 'c'
        ? 0.5
        : rows.filter((other): boolean => other === row).length;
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
  if (source.language !== undefined) return languageNamed(languages, source.language);
  const own = isFolder ? languageOfFolder(context, source.path) : languageOfFile(languages, source.path);
  if (settings.language === undefined) return own;
  const asked = languageNamed(languages, settings.language);
  if (own === null) return formatOf(source.path).kind === 'binary' ? null : asked;
  return own.family === asked.family || asked.like === own.name ? asked : own;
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
    return (await import('./command.ts')).buildExecutable(context, source.path, source.includePaths ?? []);
  }
  const extras = settings.extrasByLanguage ?? {};
  const languageExtras =
    extras[language.name] ?? extras[language.like ?? language.name] ?? extras.default ?? [];
  const sources = readSources(context, source, [...(source.extraPaths ?? []), ...languageExtras]);
  const flags = [...language.flags, ...splitWords(settings.compileFlags ?? '', '--compile-flags')];
  const build = await FAMILIES[language.family]();
  const result = await build({ ...context, source, language, sources, flags });
  settings.emit({ type: 'files-missed', paths: [...sources.missingPaths] });
  return result;
}

export function createBuilder(options: BuilderOptions): Builder {
  const runCompiler = compilerQueue(options.launcher);
  let table: Promise<readonly Language[]> | undefined;
  return {
    async build(source, settings): Promise<BuildResult> {
      table ??= loadLanguages(options.cache);
      const shared = { ...options, runCompiler, settings, languages: await table };
      if (source.kind === 'command') {
        return (await import('./command.ts')).buildCommand(
          { ...shared, name: source.command },
          source.command,
        );
      }
      const path = resolve(source.path);
      return buildPath({ ...shared, name: displayPath(path) }, { ...source, path });
    },
  };
}
