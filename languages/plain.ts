import { basename, dirname, extname, join, parse } from 'node:path';
import { hashParts } from '../cache/hash.ts';
import { tryStat } from '../cache/stamps.ts';
import { UserError } from '../model/error.ts';
import { MEBIBYTE } from '../model/limits.ts';
import { isWithin } from '../model/locations.ts';
import type { BuildResult, CompileError } from '../model/program.ts';
import { finishBuild } from './built.ts';
import { compile } from './compile.ts';
import { chooseEntry } from './entry.ts';
import { detectFormat } from './executable-format.ts';
import { type Interpreter, isShell, prepareInterpreter, prepareShebang } from './interpreter.ts';
import { type BuildJob, joinRuntimes, NO_RUNTIME, type SourceFile } from './job.ts';
import { languageFilePath } from './language-table.ts';
import { isSource } from './languages.ts';
import { findNamedSources } from './named-sources.ts';
import { expandCommand } from './placeholders.ts';
import { stampFolders } from './program-fingerprint.ts';
import { findCommandProgram, findProgram } from './search-path.ts';
import { copySources, dropWindowsMarks, hashSources, writeSources } from './sources.ts';

const LARGEST_STACK_BYTES = 1024 * MEBIBYTE;
/** Stands in for a file's name that a compiler could not make a module's name or a linker's argument of. */
const PLAIN_STEM = 'judged_source';

/** The first word's program, unless that is made by the build. */
async function prepareFirstWord(job: BuildJob, [word = '']: readonly string[]): Promise<Interpreter> {
  const { environment = {}, systemPaths = [] } = job.language.habits ?? {};
  // Ruby lays its own stack inside the system's, which is as large as the memory limit.
  const stackBytes = String(Math.floor(Math.min(job.settings.memoryBytes * 0.75, LARGEST_STACK_BYTES)));
  const habitual = {
    readablePaths: systemPaths.filter((path): boolean => tryStat(path) !== null),
    environment: Object.fromEntries(
      Object.entries(environment).map(([name, value]) => [name, value.replace('{stackBytes}', stackBytes)]),
    ),
  };

  const path = findCommandProgram(job.language, word);
  const start =
    path === null ? { ...NO_RUNTIME, words: [], identity: '' } : await prepareInterpreter(job, path);
  return { ...start, ...joinRuntimes(start, habitual) };
}

function joinWords(job: BuildJob, start: Interpreter, template: readonly string[], folder: string): string[] {
  return [...start.words, ...expandCommand(job, template, folder).slice(start.words.length)];
}

/** The program's files in its own folder, as they are and without a BOM or CRLF. */
function readCleanSources(job: BuildJob): Record<'originals' | 'files', SourceFile[]> {
  const { language, languages, sources } = job;
  const entryPath = language.habits === undefined ? chooseEntry(job).path : sources.namedPath;
  const isCode = (path: string): boolean =>
    path === entryPath ||
    (language.habits === undefined ? /\.(ba)?sh$/i.test(path) : isSource(languages, path));

  const originals = findNamedSources(job).filter(({ path }): boolean => isWithin(path, sources.folder));
  const files = originals.map(
    (file): SourceFile => (isCode(file.path) ? { ...file, bytes: dropWindowsMarks(file.bytes) } : file),
  );
  return { originals, files };
}

/** A script that was saved on Windows runs from a clean copy. PHP would print its BOM. */
async function cleanScripts(job: BuildJob): Promise<BuildJob> {
  const { originals, files } = readCleanSources(job);
  const isClean = hashSources(job.sources, files) === hashSources(job.sources, originals);
  return isClean ? job : { ...job, sources: await copySources(job, job.sources, files) };
}

/** The job as a built-in row's compiler sees it: clean sources, with their imports, under a plain name. */
function prepareForCompiler(job: BuildJob): BuildJob {
  const { namedPath } = job.sources;
  const { files } = readCleanSources(job);
  // OCaml cannot link str.ml beside its library of that name.
  const isPlain =
    namedPath === null ||
    (/^[A-Za-z]\w*\.[a-z]+$/.test(basename(namedPath)) &&
      !job.flags.includes(`${parse(namedPath).name.toLowerCase()}.cmxa`));
  const plainPath = isPlain
    ? namedPath
    : join(dirname(namedPath), PLAIN_STEM + (job.language.extensions[0] ?? extname(namedPath)));

  const renamed = files.map((file) =>
    file.path === namedPath ? { ...file, path: plainPath ?? file.path } : file,
  );
  return { ...job, sources: { ...job.sources, namedPath: plainPath, files: renamed } };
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

async function findSyntaxError(job: BuildJob, runner: Interpreter): Promise<CompileError | null> {
  const template = job.language.habits?.syntaxCheck;
  if (template === undefined) return null;

  const checked = await compile(job, {
    keyParts: [runner.identity, expandCommand(job, template, '')],
    make: ({ run }) =>
      run({ ...runner, words: joinWords(job, runner, template, job.sources.folder) }).then(
        ({ diagnostics }) => ({ diagnostics }),
      ),
  });
  return checked.kind === 'compile-error' ? checked : null;
}

async function buildInterpreted(givenJob: BuildJob, runner: Interpreter): Promise<BuildResult> {
  const needsCleaning = givenJob.language.habits !== undefined || isShell(runner.words[0] ?? '');
  const job = needsCleaning ? await cleanScripts(givenJob) : givenJob;
  const syntaxError = await findSyntaxError(job, runner);
  if (syntaxError !== null) return syntaxError;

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
  const copy = language.habits === undefined ? job : prepareForCompiler(job);
  const { files } = copy.sources;
  const compiled = await compile(job, {
    keyParts: [
      ...[compiler.identity, runner.identity, expandCommand(copy, template, ''), runWords],
      ...[hashSources(sources, files), stampFolders(job, libraryPaths)],
    ],
    async make({ outputFolder, run }) {
      writeSources(sources, files, outputFolder);
      const { diagnostics } = await run({
        // Not every built-in row's compiler can pass a path with spaces on to its linker.
        words: joinWords(copy, compiler, template, copy === job ? outputFolder : '.'),
        readablePaths: [...compiler.readablePaths, ...libraryPaths],
        environment: compiler.environment,
        workingFolder: outputFolder,
      });
      const userPaths =
        copy === job ? [] : files.filter(({ path, origin }) => path === origin).map(({ path }) => path);
      if (diagnostics !== null) {
        const [given, own] = [basename(copy.sources.namedPath ?? ''), basename(sources.namedPath ?? '')];
        return {
          userPaths,
          diagnostics: diagnostics.replaceAll(outputFolder, '.').replaceAll(given, () => own),
        };
      }

      const [started = ''] = joinWords(job, runner, runWords, outputFolder);
      if (tryStat(started) !== null) return { userPaths, diagnostics };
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
