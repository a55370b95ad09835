import { readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { combineFingerprints, fingerprintLocal, UNKNOWN } from '../cache/fingerprint.ts';
import { hashParts } from '../cache/hash.ts';
import { stampFile, tryStat } from '../cache/stamps.ts';
import { NotAProgramError, UserError } from '../model/error.ts';
import type { Fingerprint } from '../model/fingerprint.ts';
import { displayPath } from '../model/locations.ts';
import type { BuildResult, FastStart, Resident } from '../model/program.ts';
import { detectFormat, requireStartable } from './executable-format.ts';
import { type Interpreter, isPython, isShell, prepareInterpreter, prepareShebang } from './interpreter.ts';
import { type BuildContext, createProgram, joinRuntimes, type PathSource } from './job.ts';
import { completeRow, detectLanguage } from './languages.ts';
import { fingerprintFiles, fingerprintReadable, fingerprintWords } from './program-fingerprint.ts';
import { resolveFolderLinks, resolveLinks } from './reach.ts';
import { findExclusions } from './read-rules.ts';
import { findOnPath, passPathVariables } from './search-path.ts';
import { dropWindowsMarks, readSources } from './sources.ts';
import { splitWords } from './words.ts';

const SHELL_OPERATOR = /^(\|\|?|&&?|;|\d?[<>]{1,2}(&\d)?)$/;

/** For a shell script that was saved on Windows. */
async function storeCleanCopy({ cache }: BuildContext, path: string): Promise<string> {
  const bytes = dropWindowsMarks(readFileSync(path));
  const folder = await cache.store(
    'scripts',
    hashParts(basename(path), bytes),
    async (entry): Promise<void> => {
      writeFileSync(join(entry, basename(path)), bytes);
    },
  );
  return join(folder, basename(path));
}

/** How to start a binary, or a script with a `#!` line, where it lies. */
async function prepareFile(context: BuildContext, path: string): Promise<Interpreter> {
  const format = detectFormat(path);
  if (format.kind === 'binary') {
    requireStartable(path, format);
    const libraries = passPathVariables('LD_LIBRARY_PATH');
    const readablePaths = [resolveLinks(path), ...context.secrets.dropHidden(libraries.readablePaths)];
    return {
      ...libraries,
      readablePaths,
      words: [path],
      identity: hashParts(path, stampFile(path)),
      libraryFolders: readablePaths.slice(1),
    };
  }
  if (format.kind === 'other') {
    const extensions = context.languages.flatMap((language): readonly string[] => language.extensions);
    throw new NotAProgramError(
      `${displayPath(path)} is not an executable, has no #! line and is in no known language.`,
      `Give it one of these endings: ${extensions.join(' ')}. Or pass --language, or run it with -c.`,
    );
  }
  const interpreter = await prepareShebang(context, format.words);
  const script =
    format.isClean || !isShell(interpreter.words[0] ?? '') ? path : await storeCleanCopy(context, path);
  return {
    words: [...interpreter.words, script],
    readablePaths: [...interpreter.readablePaths, resolveLinks(script)],
    environment: interpreter.environment,
    identity: interpreter.identity,
    libraryFolders: interpreter.libraryFolders,
  };
}

export async function buildExecutable(
  context: BuildContext,
  givenPath: string,
  includePaths: readonly string[],
): Promise<BuildResult> {
  const path = resolveFolderLinks(givenPath);
  const { identity, libraryFolders = [], ...start } = await prepareFile(context, path);
  const { cache, settings } = context;
  const folders = [
    ...context.secrets.dropHidden([dirname(path), dirname(resolveLinks(path)), process.cwd()]),
    ...includePaths,
  ];
  const exclusions = findExclusions(
    context,
    { toolchainPaths: start.readablePaths, libraryPaths: libraryFolders },
    null,
  );
  const { hiddenPaths } = exclusions;
  const readablePaths = [...start.readablePaths, ...folders];
  const program = createProgram(context, { ...start, readablePaths, hiddenPaths, sourcePaths: [path] });

  const fingerprint = async (): Promise<Fingerprint> =>
    combineFingerprints([
      fingerprintFiles(cache, [path]),
      fingerprintLocal(identity),
      fingerprintReadable(cache, [...folders, ...libraryFolders, ...settings.readablePaths], exclusions),
    ]);
  return { kind: 'built', program, fingerprint, wasCached: true };
}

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
