import { readFileSync } from 'node:fs';
import { dirname, join, parse, relative } from 'node:path';
import { hashParts } from '../cache/hash.ts';
import { tryStat } from '../cache/stamps.ts';
import { UserError } from '../model/error.ts';
import { MEBIBYTE } from '../model/limits.ts';
import { isWithin } from '../model/locations.ts';
import type { BuildResult } from '../model/program.ts';
import { finishBuild } from './built.ts';
import { BINARY_NAME, compile } from './compile.ts';
import { chooseEntry, listUnits } from './entry.ts';
import { detectFormat } from './executable-format.ts';
import { type Interpreter, isShell, prepareInterpreter, prepareShebang } from './interpreter.ts';
import { type BuildJob, joinRuntimes, NO_RUNTIME, type SourceFile } from './job.ts';
import { languageFilePath } from './language-table.ts';
import { isSource } from './languages.ts';
import { stampFolders } from './program-fingerprint.ts';
import { findProgram } from './search-path.ts';
import { copySources, decodeSource, dropWindowsMarks, hashSources, writeSources } from './sources.ts';

const PATH_WORD = /[^\s"'`;|&<>(){}$=,]+/g;

/** Fills in one of the row's commands, for the program's files in `folder`. */
function expand(job: BuildJob, template: readonly string[], folder: string): string[] {
  const locate = ({ path }: SourceFile): string => join(folder, relative(job.sources.folder, path));
  const values: Readonly<Record<string, () => string>> = {
    source: () => locate(chooseEntry(job)),
    stem: () => parse(chooseEntry(job).path).name,
    binary: () => join(folder, BINARY_NAME),
    folder: () => folder,
    memoryMb: () => String(Math.floor(job.settings.memoryBytes / MEBIBYTE)),
  };
  return template.flatMap((word): readonly string[] => {
    if (word === '{sources}') return listUnits(job).map(locate);
    if (word === '{flags}') return job.flags;
    return [
      word.replace(/\{(source|stem|binary|folder|memoryMb)\}/g, (_, name: string) => values[name]?.() ?? ''),
    ];
  });
}

/** The first word's program, unless that is made by the build. */
async function prepareFirstWord(job: BuildJob, [name = '']: readonly string[]): Promise<Interpreter> {
  if (name.includes('{')) return { ...NO_RUNTIME, words: [], identity: '' };
  return prepareInterpreter(job, findProgram({ title: job.language.title, programs: [name] }));
}

function joinWords(job: BuildJob, start: Interpreter, template: readonly string[], folder: string): string[] {
  return [...start.words, ...expand(job, template, folder).slice(start.words.length)];
}

/** No toolchain lists a script's imports, so it gets the sources whose paths are words of its text. */
function findNamedSources({ sources, languages }: BuildJob): SourceFile[] {
  const files = new Map(sources.files.map((file) => [file.path, file]));
  for (const file of files.values()) {
    if (file.bytes.includes(0)) continue;
    for (const word of new Set(decodeSource(file).match(PATH_WORD))) {
      // `$here/lib.sh` leaves the variable's name in front.
      for (const name of isSource(languages, word) ? [word, word.slice(word.indexOf('/') + 1)] : []) {
        const path = join(dirname(file.path), name);
        if (!files.has(path) && tryStat(path)?.isFile() && sources.mayImport(path))
          files.set(path, { path, origin: path, bytes: readFileSync(path) });
      }
    }
  }
  return [...files.values()];
}

/** A shell script that was saved on Windows runs from a clean copy. */
async function cleanScripts(job: BuildJob): Promise<BuildJob> {
  const entryPath = chooseEntry(job).path;
  const originals = findNamedSources(job).filter(({ path }): boolean => isWithin(path, job.sources.folder));
  const files = originals.map(
    (file): SourceFile =>
      file.path === entryPath || /\.(ba)?sh$/i.test(file.path)
        ? { ...file, bytes: dropWindowsMarks(file.bytes) }
        : file,
  );
  const isClean = hashSources(job.sources, files) === hashSources(job.sources, originals);
  return isClean ? job : { ...job, sources: await copySources(job, job.sources, files) };
}

/** The row's `run` command, else the source's `#!` line, else the row's program. */
async function prepareRunner(job: BuildJob): Promise<Interpreter> {
  const { commands } = job.language;
  if (commands !== null) return prepareFirstWord(job, commands.run);
  const format = detectFormat(chooseEntry(job).path);
  return format.kind === 'script'
    ? prepareShebang(job, format.words)
    : prepareInterpreter(job, findProgram(job.language));
}

async function buildInterpreted(givenJob: BuildJob, runner: Interpreter): Promise<BuildResult> {
  const job = isShell(runner.words[0] ?? '') ? await cleanScripts(givenJob) : givenJob;
  const { language, sources } = job;
  const files = findNamedSources(job);
  const words =
    language.commands === null
      ? [...runner.words, ...language.runFlags, chooseEntry(job).path]
      : joinWords(job, runner, language.commands.run, sources.folder);
  const made = {
    dependencies: { userPaths: files.map(({ path }): string => path) },
    identity: hashParts(runner.identity, hashSources(sources, files)),
    wasCached: true,
  };
  return finishBuild(job, made, {
    ...runner,
    words,
    listablePaths: [sources.ownFolder],
    hasUnknownImports: true,
  });
}

/** A language that is only a row of data. Its compiler works on a copy, as it may write beside the sources. */
export async function buildPlain(job: BuildJob): Promise<BuildResult> {
  const { sources, language, source } = job;
  const runner = await prepareRunner(job);
  if (!language.commands?.compile) return buildInterpreted(job, runner);

  const { compile: compileWords, run: runWords } = language.commands;
  const template = compileWords.includes('{flags}') ? compileWords : [...compileWords, '{flags}'];
  const compiler = await prepareFirstWord(job, template);
  const libraryPaths = [...language.readablePaths, ...(source.includePaths ?? [])];
  const compiled = await compile(job, {
    keyParts: [
      ...[compiler.identity, runner.identity, expand(job, template, ''), runWords],
      ...[hashSources(sources, sources.files), stampFolders(job, libraryPaths)],
    ],
    async make({ outputFolder, run }) {
      writeSources(sources, sources.files, outputFolder);
      const { diagnostics } = await run({
        words: joinWords(job, compiler, template, outputFolder),
        readablePaths: [...compiler.readablePaths, ...libraryPaths],
        environment: compiler.environment,
        workingFolder: outputFolder,
      });
      if (diagnostics !== null) return { diagnostics: diagnostics.replaceAll(outputFolder, '.') };

      const [started = ''] = joinWords(job, runner, runWords, outputFolder);
      if (tryStat(started) !== null) return { diagnostics };
      throw new UserError(
        `The language "${language.name}" runs ${runWords[0]}, which its compile command did not make.`,
        `Mend its row in ${languageFilePath()}.`,
      );
    },
  });
  if (compiled.kind === 'compile-error') return compiled;

  return finishBuild(job, compiled, {
    ...joinRuntimes({ ...compiler, environment: {} }, runner),
    words: joinWords(job, runner, runWords, compiled.folder),
    hasUnknownImports: true,
  });
}
