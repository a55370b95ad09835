import { basename, dirname, resolve } from 'node:path';
import { combineFingerprints, UNKNOWN } from '../cache/fingerprint.ts';
import { tryStat } from '../cache/stamps.ts';
import { UserError } from '../model/error.ts';
import type { BuildResult, FastStart, Resident } from '../model/program.ts';
import { prepareFile } from './executable.ts';
import { type Interpreter, isPython, isShell, prepareInterpreter } from './interpreter.ts';
import { type BuildContext, createProgram, joinRuntimes, type PathSource } from './job.ts';
import { completeRow, detectLanguage } from './languages.ts';
import { resolveLinks } from './paths.ts';
import { fingerprintFiles, fingerprintWords } from './program-fingerprint.ts';
import { findOnPath } from './search-path.ts';
import { readSources } from './sources.ts';
import { splitWords } from './words.ts';

const SHELL_OPERATOR = /^(\|\|?|&&?|;|\d?[<>]{1,2}(&\d)?)$/;

async function prepareCommand(context: BuildContext, name: string): Promise<Interpreter> {
  const isPath = basename(name) !== name;
  const path = findOnPath(name) ?? (isPath && tryStat(name)?.isFile() ? resolve(name) : null);
  if (path === null) {
    const advice = tryStat(name)?.isFile()
      ? `For the file in this folder, write ./${name}.`
      : 'Check the name and PATH.';
    throw new UserError(`-c: the program "${name}" was not found.`, advice);
  }
  if (isPython(path)) return prepareInterpreter(context, path);
  if (!isPath || isShell(path)) {
    const installed = await prepareInterpreter(context, path);
    const [executable = path] = installed.words;
    // A batch file has no format to check.
    if (process.platform === 'win32') return installed;
    const start = await prepareFile(context, executable);
    return { ...start, ...joinRuntimes(installed, start) };
  }
  const start = await prepareFile(context, path);
  const installation =
    basename(dirname(path)) === 'bin' ? (await prepareInterpreter(context, path)).readablePaths : [];
  return {
    ...start,
    readablePaths: [...start.readablePaths, ...context.secrets.dropHidden([dirname(path), ...installation])],
  };
}

/** `python3 sol.py` is that file as a source in all but its place, so it starts warm and keeps to the import rule. */
async function buildAsPython(context: BuildContext, interpreter: string, path: string): Promise<BuildResult> {
  const source: PathSource = { kind: 'path', path, language: 'python' };
  const language = completeRow({
    name: 'python',
    title: 'Python',
    family: 'python',
    programs: [interpreter],
  });
  const { buildPython } = await import('./python/build.ts');
  return buildPython({
    ...context,
    source,
    language,
    sources: await readSources(context, source, []),
    flags: [],
  });
}

/** The script sees its own name as the command spells it. */
function renameScript(fastStart: FastStart, script: string): FastStart {
  async function prepare(): Promise<Resident | null> {
    const resident = await fastStart.prepare();
    return resident && { ...resident, words: resident.words.with(3, script) };
  }
  return { ...fastStart, prepare };
}

/** A command runs in the current folder. What it reads is not known, so nothing that it prints is cached. */
export async function buildCommand(context: BuildContext, command: string): Promise<BuildResult> {
  const allWords = splitWords(command, '-c');
  const nameIndex = allWords.findIndex((word): boolean => !/^[A-Za-z_]\w*=/.test(word));
  const [name, ...args] = nameIndex === -1 ? [] : allWords.slice(nameIndex);
  if (name === undefined) throw new UserError('-c names no program.', "Write it like -c 'python3 sol.py'.");
  const operator = args.find(
    (word) => SHELL_OPERATOR.test(word) && ` ${command} `.includes(` ${word} `) && !/['"\\]/.test(command),
  );
  if (operator !== undefined) {
    throw new UserError(
      `-c runs no shell, so "${operator}" would be a plain argument.`,
      `Write -c "sh -c '${command}'".`,
    );
  }
  if (context.launcher.confines && ['go', 'cargo'].includes(name) && args[0] === 'run') {
    throw new UserError(
      `-c: "${name} run" builds in every case, and writes where a solution may not.`,
      'Give the source file or the built program in its place, or pass --no-confine.',
    );
  }

  const start = await prepareCommand(context, name);
  const variables = allWords.slice(0, nameIndex).map((word): string[] => word.split(/=(.*)/s, 2));
  const namedFiles = args.filter((word): boolean => tryStat(word)?.isFile() ?? false).map(resolveLinks);
  // A known solution may be named though it is hidden; an answer may not.
  const readableFiles = namedFiles.filter(
    (path) => detectLanguage(context.languages, path) !== null || context.secrets.findCover(path) === null,
  );
  const scriptFolders = readableFiles.slice(0, 1).map(dirname);

  const [script = ''] = args;
  const isPlainPython =
    nameIndex === 0 &&
    isPython(name) &&
    args.length === 1 &&
    script.endsWith('.py') &&
    namedFiles.length === 1;
  const asSource = isPlainPython
    ? await buildAsPython(context, findOnPath(name) ?? name, resolve(script))
    : null;
  if (asSource?.kind === 'compile-error' && context.settings.pythonImports) return asSource;
  const {
    fastStart = null,
    sourcePaths = readableFiles,
    words = [],
  } = asSource?.kind === 'built' ? asSource.program : {};
  const importGuard = words.slice(1, -1);

  const program = createProgram(context, {
    words: [...start.words, ...importGuard, ...args],
    fastStart: fastStart && renameScript(fastStart, script),
    readablePaths: [
      ...start.readablePaths,
      ...readableFiles,
      ...context.secrets.dropHidden([process.cwd(), ...scriptFolders]),
    ],
    environment: { ...start.environment, ...Object.fromEntries(variables) },
    workingFolder: process.cwd(),
    sourcePaths: [...(basename(name) === name ? [] : [resolve(name)]), ...sourcePaths],
  });
  return {
    kind: 'built',
    program,
    fingerprint: async () =>
      combineFingerprints([
        fingerprintWords(allWords),
        fingerprintFiles(context.cache, [
          ...new Set([...program.sourcePaths.map(resolveLinks), ...namedFiles]),
        ]),
        UNKNOWN,
      ]),
    wasCached: true,
  };
}
