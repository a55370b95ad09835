import { basename, extname, join, relative } from 'node:path';
import { tryStat } from '../cache/stamps.ts';
import { UserError } from '../model/error.ts';
import { MEBIBYTE } from '../model/limits.ts';
import type { BuildResult } from '../model/program.ts';
import { builtFrom } from './built.ts';
import { BINARY_NAME, compile, type Workshop } from './compile.ts';
import { entryOf, unitsOf } from './entry.ts';
import { type Interpreter, interpreterAt } from './interpreter.ts';
import { type BuildJob, NO_RUNTIME } from './job.ts';
import { languageFilePath } from './language-table.ts';
import { findProgram } from './search-path.ts';
import { stagedPath } from './stage.ts';

/** Fills in a command of the user's language file, for a copy of the program in `folder`. */
function expand(job: BuildJob, template: readonly string[], folder: string): string[] {
  const inCopy = ({ path }: { path: string }): string => join(folder, relative(job.sources.folder, path));
  const values: Readonly<Record<string, () => string>> = {
    source: () => inCopy(entryOf(job)),
    stem: () => basename(entryOf(job).path, extname(entryOf(job).path)),
    binary: () => join(folder, BINARY_NAME),
    folder: () => folder,
    memoryMb: () => String(Math.floor(job.settings.memoryBytes / MEBIBYTE)),
  };
  return template.flatMap((word): readonly string[] => {
    if (word === '{sources}') return unitsOf(job).map(inCopy);
    if (word === '{flags}') return job.flags;
    return [
      word.replace(/\{(source|stem|binary|folder|memoryMb)\}/g, (_, name: string) => values[name]?.() ?? ''),
    ];
  });
}

/** The first word's program, unless that is made by the build. */
async function startOf(job: BuildJob, [name = '']: readonly string[]): Promise<Interpreter> {
  if (name.includes('{')) return { ...NO_RUNTIME, words: [], identity: '' };
  return interpreterAt(job, findProgram({ title: job.language.title, programs: [name] }));
}

/** A language that the user describes by its commands. */
export async function buildCustom(job: BuildJob): Promise<BuildResult> {
  const { sources, language } = job;
  const { compile: compileWords = null, run: runWords = [] } = language.commands ?? {};
  const template =
    compileWords && (compileWords.includes('{flags}') ? compileWords : [...compileWords, '{flags}']);
  const compiler = template && (await startOf(job, template));
  const runner = await startOf(job, runWords);
  const wordsOf = (start: Interpreter, words: readonly string[], folder: string): string[] => [
    ...start.words,
    ...expand(job, words, folder).slice(start.words.length),
  ];

  async function make({ ownFolder, run }: Workshop): Promise<string | null> {
    if (template === null || compiler === null) return null;
    const complaint = await run({
      words: wordsOf(compiler, template, ownFolder),
      readablePaths: [
        ...compiler.readablePaths,
        ...language.readablePaths,
        ...(job.source.includePaths ?? []),
      ],
      environment: compiler.environment,
    });
    const [started = ''] = wordsOf(runner, runWords, ownFolder);
    if (complaint !== null || tryStat(started) !== null) return complaint;
    throw new UserError(
      `The language "${language.name}" runs ${runWords[0]}, which its compile command did not make.`,
      `Mend its row in ${languageFilePath()}.`,
    );
  }

  const keyParts = [
    compiler?.identity ?? '',
    runner.identity,
    JSON.stringify([expand(job, template ?? [], ''), runWords]),
  ];
  const compiled = await compile(job, sources, { keyParts, keepsSources: true, make });
  if (compiled.kind === 'compile-error') return compiled;
  return builtFrom(job, compiled, {
    words: wordsOf(runner, runWords, stagedPath(sources, compiled.folder, sources.folder)),
    readablePaths: [...runner.readablePaths, ...(compiler?.readablePaths ?? [])],
    environment: runner.environment,
  });
}
