import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { hashParts } from '../cache/hash.ts';
import { hashFile, stampFile, tryStat } from '../cache/stamps.ts';
import { NotAProgramError, UserError } from '../model/error.ts';
import { displayPath } from '../model/locations.ts';
import type { BuildResult } from '../model/program.ts';
import { formatOf, requireStartable } from './executable-format.ts';
import { type Interpreter, interpreterAt, interpreterOfScript, isPython, isShell } from './interpreter.ts';
import { type BuildContext, joinRuntimes, type PathSource, programOf } from './job.ts';
import { completeRow, languageOfFile } from './languages.ts';
import { hiderOf, realPathOf, resolveFolderLinks, unhidden } from './reach.ts';
import { findOnPath, passPathVariables } from './search-path.ts';
import { withoutWindowsMarks } from './shell.ts';
import { readSources } from './sources.ts';
import { splitWords } from './words.ts';

const SHELL_OPERATOR = /^(\|\|?|&&?|;|\d?[<>]{1,2}(&\d)?)$/;

/** Where a shell can read the script: in place, unless it was saved on Windows. */
async function cleanCopyOf({ cache }: BuildContext, path: string): Promise<string> {
  const bytes = withoutWindowsMarks(readFileSync(path));
  const folder = await cache.store(
    'scripts',
    hashParts(basename(path), bytes),
    async (entry): Promise<void> => {
      writeFileSync(join(entry, basename(path)), bytes);
    },
  );
  return join(folder, basename(path));
}

/** How to start a binary, or a script with a `#!` line, where it lies. A script's identity is never the same twice. */
async function startOfFile(context: BuildContext, path: string): Promise<Interpreter> {
  const format = formatOf(path);
  if (format.kind === 'binary') {
    requireStartable(path, format);
    const libraries = passPathVariables('LD_LIBRARY_PATH');
    const readablePaths = [realPathOf(path), ...unhidden(context, libraries.readablePaths)];
    return { ...libraries, readablePaths, words: [path], identity: hashParts(path, stampFile(path)) };
  }
  if (format.kind === 'other') {
    const extensions = context.languages.flatMap((language): readonly string[] => language.extensions);
    throw new NotAProgramError(
      `${displayPath(path)} is not an executable, has no #! line and is in no known language.`,
      `Give it one of these endings: ${extensions.join(' ')}. Or pass --language, or run it with -c.`,
    );
  }
  const interpreter = await interpreterOfScript(context, format.words);
  const script =
    format.isClean || !isShell(interpreter.words[0] ?? '') ? path : await cleanCopyOf(context, path);
  return {
    words: [...interpreter.words, script],
    readablePaths: [...interpreter.readablePaths, realPathOf(script)],
    environment: interpreter.environment,
    identity: randomUUID(),
  };
}

export async function buildExecutable(
  context: BuildContext,
  givenPath: string,
  includePaths: readonly string[],
): Promise<BuildResult> {
  const path = resolveFolderLinks(givenPath);
  const { identity, ...start } = await startOfFile(context, path);
  const folders = unhidden(context, [dirname(path), dirname(realPathOf(path)), process.cwd()]);
  const readablePaths = [...start.readablePaths, ...folders, ...includePaths];
  const program = programOf(context, { ...start, readablePaths, sourcePaths: [path] });
  return {
    kind: 'built',
    program,
    fingerprint: async () => ({ portable: hashFile(path), local: identity }),
    wasCached: true,
  };
}

async function startOfCommand(context: BuildContext, name: string): Promise<Interpreter> {
  const isPath = basename(name) !== name;
  const path = findOnPath(name) ?? (isPath && tryStat(name)?.isFile() ? resolve(name) : null);
  if (path === null) {
    const advice = tryStat(name)?.isFile()
      ? `For the file in this folder, write ./${name}.`
      : 'Check the name and PATH.';
    throw new UserError(`-c: the program "${name}" was not found.`, advice);
  }
  if (isPython(path)) return interpreterAt(context, path);
  if (!isPath || isShell(path)) {
    const installed = await interpreterAt(context, path);
    const [executable = path] = installed.words;
    // A batch file has no format to check.
    if (process.platform === 'win32') return installed;
    const start = await startOfFile(context, executable);
    return { ...start, ...joinRuntimes(installed, start) };
  }
  const start = await startOfFile(context, path);
  const installation =
    basename(dirname(path)) === 'bin' ? (await interpreterAt(context, path)).readablePaths : [];
  return {
    ...start,
    readablePaths: [...start.readablePaths, ...unhidden(context, [dirname(path), ...installation])],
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
  const { buildPython } = await import('./python.ts');
  return buildPython({ ...context, source, language, sources: readSources(context, source, []), flags: [] });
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
  const start = await startOfCommand(context, name);
  const variables = allWords.slice(0, nameIndex).map((word): string[] => word.split(/=(.*)/s, 2));
  const namedFiles = args.filter((word): boolean => tryStat(word)?.isFile() ?? false).map(realPathOf);
  // A known solution may be named though it is hidden; an answer may not.
  const readableFiles = namedFiles.filter(
    (path) => languageOfFile(context.languages, path) !== null || hiderOf(context, path) === null,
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
  const { fastStart = null, sourcePaths = readableFiles } =
    asSource?.kind === 'built' ? asSource.program : {};
  const program = programOf(context, {
    words: [...start.words, ...args],
    fastStart: fastStart && { words: fastStart.words.with(3, script) },
    readablePaths: [
      ...start.readablePaths,
      ...readableFiles,
      ...unhidden(context, [process.cwd(), ...scriptFolders]),
    ],
    environment: { ...start.environment, ...Object.fromEntries(variables) },
    workingFolder: process.cwd(),
    sourcePaths: [...(basename(name) === name ? [] : [resolve(name)]), ...sourcePaths],
  });
  return {
    kind: 'built',
    program,
    fingerprint: async () => ({ portable: hashParts(command), local: null }),
    wasCached: true,
  };
}
